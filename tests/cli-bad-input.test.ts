import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { launch, useCommandLine } from './support/command-line'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()

const good = {
  clean: 'When Cleo and Jon walked to',
  corrupt: 'When Cleo and Ben walked to',
  answers: [' Lou'],
  distractors: [' Fay'],
}
const secondRow = (row) =>
  `${JSON.stringify(good)}\n${typeof row === 'string' ? row : JSON.stringify({ ...good, ...row })}\n`

const lens = ['lens', '--model', 'model', '--prompt', 'When']
const patch = ['patch', '--model', 'model', '--prompts', 'mine.jsonl']
const recover = ['recover', '--model', 'model', '--prompts', 'prompts.jsonl', '--circuit']
const fit = ['fit', 'jacobian', '--model', 'model', '--corpus', 'corpus.jsonl']
const absentDevice = process.platform === 'darwin' ? 'directml' : 'coreml'

// Each has the command, what its message must say (the place, the cause, the remedy), and the text of mine.jsonl.
const cases = {
  'a missing model folder': [
    ['lens', '--model', './absent', '--prompt', 'a'],
    [/absent/, /folder/],
  ],
  'a hub model that is not cached, offline': [
    ['lens', '--model', 'some/model', '--prompt', 'a'],
    [/some\/model/, /HF_HUB_OFFLINE/],
  ],
  'a revision of a folder': [
    [...lens, '--revision', 'step1'],
    [/is a folder/, /Leave --revision out/],
  ],
  'an absent device': [
    [...lens, '--device', absentDevice],
    [new RegExp(absentDevice, 'i'), /auto|cpu/],
  ],
  'an answer of several tokens': [patch, [/Row 2/, /Zyzzyva/, /tokens/], secondRow({ answers: [' Zyzzyva'] })],
  'a pair of unequal lengths': [patch, [/Row 2/, /tokens/], secondRow({ corrupt: 'When Cleo walked to' })],
  'a malformed row': [patch, [/mine\.jsonl/, /Row 2/, /JSON/], secondRow('{"clean": "cut off')],
  'a missing prompt file': [patch, [/mine\.jsonl/]],
  'no prompts': [['patch', '--model', 'model'], [/--prompts FILE, or --tasks/]],
  'two sources of prompts': [[...patch, '--tasks', 'ioi'], [/--prompts.*cannot be used with.*--tasks/]],
  'an unknown circuit': [
    [...recover, 'iio'],
    [/iio/, /one of: .*ioi-naive/],
  ],
  'a circuit with heads that the model lacks': [
    [...recover, 'ioi'],
    [/ioi/, /a\d+\.h\d+/],
  ],
  'a missing transport': [[...lens, '--transport', 'absent.safetensors'], [/absent\.safetensors/]],
  'a fit into a missing folder': [[...fit, '--out', 'absent/j.safetensors'], [/no folder .*absent/]],
  'a fit onto its own corpus': [
    [...fit, '--out', 'corpus.jsonl'],
    [/corpus\.jsonl/, /--out/],
  ],
  'a number that is not one': [
    [...lens, '--top', '3x'],
    [/--top/, /Give a number/],
  ],
  'a number out of range': [
    [...lens, '--top', '0'],
    [/--top/, />=1/],
  ],
  'a band that runs backwards': [
    ['compare', '--layers', '8-3'],
    [/--layers/, /3-8/],
  ],
  'an unknown option': [
    [...lens, '--tpo', '2'],
    [/--tpo/, /Did you mean --top/],
  ],
  'an unknown command': [['lense'], [/Did you mean lens/]],
}

const contents = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => [
    entry.name,
    entry.isFile() && readFileSync(join(entry.parentPath, entry.name), 'latin1'),
  ])

function expectRefusal({ code, stdout, stderr }, patterns) {
  expect({ code, stdout }, stderr).toEqual({ code: 2, stdout: '' })
  for (const pattern of patterns) expect(stderr).toMatch(pattern)
  expect(stderr).not.toMatch(/^\s+at /m)
}

test.each(Object.entries(cases))('%s is refused, and nothing is written', async (_, [args, patterns, rows]) => {
  const folder = scratch.copyOf('tiny-gpt2')
  if (rows) writeFileSync(join(folder, 'mine.jsonl'), rows)
  const before = contents(folder)
  expectRefusal(await lensbench(folder, [...args, '--project', 'study']), patterns)
  expect(contents(folder)).toEqual(before)
})

test('the launcher exits with 2, and leaves an existing project as it was', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  writeFileSync(join(folder, 'mine.jsonl'), secondRow({ answers: [' Zyzzyva'] }))
  expect((await lensbench(folder, [...lens, '--project', 'study'])).code).toBe(0)
  const before = contents(folder)
  expectRefusal(await launch(folder, [...patch, '--project', 'study']), [/Row 2/])
  expect(contents(folder)).toEqual(before)
})

test('a folder with no project is refused by runs and report, and a file by --project', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  expectRefusal(await lensbench(folder, ['runs', '--project', 'study']), [/holds no Lensbench project/])
  expectRefusal(await lensbench(folder, ['report', '--project', 'study', '--out', 'a.pdf']), [/holds no/])
  expectRefusal(await lensbench(folder, [...lens, '--project', 'corpus.jsonl']), [/is a file/])
})
