import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useCommandLine } from './support/command-line'
import { useScratch } from './support/scratch'

const folder = useScratch().copyOf('tiny-gpt2')
const lensbench = useCommandLine()
const patch = (...args) => lensbench(folder, ['patch', '--model', 'model', '--sites', 'mlps', '--json', ...args])
const write = (name, text) => writeFileSync(join(folder, name), text)

test('a table as a spreadsheet saves it gives the result of the same rows in JSON Lines', async () => {
  const rows = readFileSync(join(folder, 'prompts.jsonl'), 'utf8').trim().split('\n').map(JSON.parse)
  const list = (words) => JSON.stringify(words.map((word) => word.trim())).replaceAll('"', "'")
  const lines = rows.map((row) => [row.clean, row.corrupt, list(row.answers), list(row.distractors)].join(';'))
  write('saved.csv', ['\ufeffPilot;;;', 'Prompt;Corrupted;Answer;Wrong answers', ...lines, ';;;'].join('\r\n'))
  const recovery = async (file) => JSON.parse((await patch('--prompts', file)).stdout).recovery
  expect(await recovery('saved.csv')).toEqual(await recovery('prompts.jsonl'))
})

test('a task file runs beside a built-in task, and says what it left out', async () => {
  const task = {
    templates: ['When {who} met {name2}, {name2} walked to'],
    words: { name: ['Ada', 'Ben', 'Eli', 'Fay', 'Bartholomew'] },
    clean: { who: '{name1}' },
    corrupt: { who: '{name3}' },
    answers: ['{name1}'],
    distractors: ['{name3}'],
  }
  write('mine.json', JSON.stringify(task))
  const { code, stdout, stderr } = await patch('--tasks', 'mine.json', 'ioi', '--count', '4', '--split', 'find')
  expect([code, stdout.trim().split('\n').length]).toEqual([0, 2])
  expect(stderr).toContain('mine (find): Left out, as not one token for this model: "Bartholomew".')
})

test.each([
  [['--tasks', 'iio'], /neither a file nor a task.*ioi, sva, greater-than, induction/],
  [['--tasks', 'greater-than'], /cannot be built for this model: every two-digit year/],
  [['--prompts', 'facts'], /neither a file nor a built-in set.*two-step-facts/],
  [['--prompts', 'translation'], /The prompt set "translation".*no "corrupt"/s],
])('%j is refused', async (args, message) => {
  expect(await patch(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) })
})

test('columns are mapped, and bad rows are listed and left out only when asked', async () => {
  const rows = readFileSync(join(folder, 'prompts.jsonl'), 'utf8').trim().split('\n').map(JSON.parse)
  const lines = rows.map((row) => JSON.stringify({ ...row, clean: undefined, text: row.clean }))
  const unusable = { ...JSON.parse(lines[0]), answers: ['Zyzzyva'] }
  write('mixed.jsonl', ['{"text": ', ...lines, JSON.stringify(unusable), '{"text": "When"}'].join('\n'))
  const mapped = ['--prompts', 'mixed.jsonl', '--column', 'text=clean']

  expect(await patch(...mapped)).toMatchObject({ code: 2, stderr: expect.stringMatching(/Row 1:.*--skip-bad-rows/s) })
  const { stdout, stderr } = await patch(...mapped, '--skip-bad-rows')
  expect(stderr).toMatch(/Row 1: .*Row 10: .*Zyzzyva.*Row 11: .*Left out 3 bad rows: 1, 10, 11/s)
  expect(JSON.parse(stdout).recovery).toEqual(JSON.parse((await patch('--prompts', 'prompts.jsonl')).stdout).recovery)
  expect((await patch(...mapped, 'Corupt=ignore')).stderr).toContain('has no column "Corupt"')
})
