import { join } from 'node:path'
import { InputError } from '@shared/failure'
import { scratchFile } from '@tests/scratch-file'
import { describe, expect, it } from 'vitest'
import { readPromptFile } from './prompt-file'

const first = { clean: ' Zoë\u2028gave it to ', corrupt: 'b', answers: [' Mary'], distractors: [7, '33'] }
const second = { clean: 'c', control: 'd', probes: ['e'], template: 't', positions: { S2: 0 } }
const [one, two] = [first, second].map((row) => JSON.stringify(row))
const read = (name, content) => readPromptFile(scratchFile(name, content), { exact: false })
const rowOf = async (cells) => (await read('a.jsonl', JSON.stringify(cells))).rows[0]

describe('layouts', () => {
  it.each([
    ['JSON Lines', 'a.jsonl', `${one}\n${two}\n`, [1, 2]],
    ['a byte-order mark, CRLF and blank lines', 'a.jsonl', `\ufeff\r\n${one}\r\n \r\n${two}\r\n`, [2, 4]],
    ['CR alone', 'a.jsonl', `${one}\r${two}\r`, [1, 2]],
    ['JSON Lines named .json', 'a.json', `${one}\n${two}`, [1, 2]],
    ['an array', 'a.json', JSON.stringify([first, second], null, 2), [1, 2]],
    ['an object that holds the rows', 'a.json', JSON.stringify({ labels: ['x'], items: [first, second] }), [1, 2]],
  ])('%s', async (_, name, content, numbers) => {
    const set = await read(name, content)
    expect(set).toMatchObject({ name: 'a', exact: false, origin: { kind: 'file' } })
    expect(set.rows).toEqual([first, second].map((row, index) => ({ row: numbers[index], ...row })))
  })

  it("gives the set's labels to rows without their own", async () => {
    const { rows } = await read('a.json', JSON.stringify({ word_idxs: { IO: 4 }, prompts: [first, second] }))
    expect(rows.map(({ positions }) => positions)).toEqual([{ IO: 4 }, { S2: 0 }])
  })

  it("cuts jacobian-lens's couplets, and no other prompt, after the last newline", async () => {
    const items = (name) => JSON.stringify({ items: [{ name, prompt: 'a:\nb,\nc ', intermediates: ['d'] }] })
    const couplets = await read('a.json', items('couplet-b-d'))
    expect(couplets).toMatchObject({ rows: [{ clean: 'a:\nb,\n' }], notes: [expect.stringContaining('last newline')] })
    expect((await read('a.json', items('other'))).rows[0].clean).toBe('a:\nb,\nc ')
  })

  it('reads characters and line ends that straddle a read', async () => {
    const start = '{"clean":"'
    const straddling = 'x'.repeat(2 ** 20 - start.length - 1) + 'é'
    const beforeCr = 'y'.repeat(2 ** 20 - start.length - 8)
    const { rows } = await read('a.jsonl', [straddling, beforeCr, 'z'].map((text) => `${start}${text}"}\r\n`).join(''))
    expect(rows.map(({ row, clean }) => [row, clean.slice(-2)])).toEqual([
      [1, 'xé'],
      [2, 'yy'],
      [3, 'z'],
    ])
  })
})

describe('headers and cells', () => {
  it.each([
    [{ Prompt: 'a', CORRUPTED: 'b' }, { corrupt: 'b' }],
    [
      { clean: 'a', Answer: '33', 'Wrong Answers': 33 },
      { answers: ['33'], distractors: [33] },
    ],
    [
      { clean: 'a', correct_idx: '12', incorrect_idx: [3, '4'] },
      { answers: [12], distractors: [3, 4] },
    ],
    [
      { clean: 'a', intermediates: 'x', template: 0 },
      { probes: ['x'], template: '0' },
    ],
    [{ clean: 'a', positions: { S1: '3', S2: null } }, { positions: { S1: 3 } }],
    [{ clean: 'a', corrupt: null, control: '', corrupted_hard: 'b', name: 'c' }, {}],
  ])('%j', async (cells, fields) => expect(await rowOf(cells)).toEqual({ row: 1, clean: 'a', ...fields }))

  it.each([
    [{ text: 'a' }, 'It has no prompt (its keys: "text")'],
    [{ clean: 'a', prompt: 'b' }, '"clean" and "prompt" both give its clean'],
    [{ Prompt: '', answer: 'a' }, '"Prompt" is empty'],
    [{ clean: ['a'] }, '"clean" is ["a"]. It must be text'],
    [{ clean: 'a', answers: [1.5] }, '"answers" is [1.5]'],
    [{ clean: 'a', correct_idx: 'Mary' }, '"correct_idx" is "Mary". It must be a token id'],
    [{ clean: 'a', positions: { S2: -1 } }, '"positions" is {"S2":-1}'],
  ])('refuses %j', (cells, message) => expect(rowOf(cells)).rejects.toThrow(`Row 1: ${message}`))
})

describe('files that cannot be read', () => {
  it.each([
    [
      'a.jsonl',
      `${one}\n{"clean": \n${two}\n[1]`,
      /2 bad rows:\n {2}Row 2: It is not valid JSON.*\n {2}Row 4: It is \[1\]/,
    ],
    ['a.json', `[\n${one},\n]`, /a\.json is not valid JSON/],
    ['a.json', JSON.stringify({ train: [first], test: [second] }), /several lists of rows \("train", "test"\)/],
    ['a.jsonl', '\n', /has no rows/],
    ['a.jsonl', Buffer.from('{"clean": "café"}', 'latin1'), /is not UTF-8/],
    ['a.jsonl', Buffer.from(`\ufeff${one}`, 'utf16le'), /is not UTF-8/],
    ['a.ODS', 'clean\na', /ods format, which cannot be read\. Save it as xlsx or CSV/],
  ])('case %#', async (name, content, message) => {
    const error = await read(name, content).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect(error.message).toMatch(message)
  })

  it.each([
    ['no-such.jsonl', 'does not exist'],
    ['tests', 'is a folder'],
  ])('%s', (path, message) => expect(readPromptFile(path, { exact: false })).rejects.toThrow(message))
})

const outside = process.env.LENSBENCH_OUTSIDE
describe.skipIf(!outside)("other tools' files", () => {
  const pairs = ['corrupt', 'answers', 'distractors']
  const templates = ['ABBA_0', 'ABBA_7', 'ABBA_12', 'BABA_0', 'BABA_4', 'BABA_10']
  it.each([
    ['ioi-eight.jsonl', 8, pairs],
    ...templates.map((name) => [`auto-circuit/ioi_${name}.json`, 50, [...pairs, 'positions']]),
    ['auto-circuit/greater_than.json', 20, pairs],
    ['jacobian-lens/lens-eval-poetry.json', 98, ['probes']],
    ['jacobian-lens/lens-eval-typo.json', 96, ['probes']],
    ['jacobian-lens/lens-eval-multihop.json', 93, ['probes']],
  ])('%s', async (name, count, fields) => {
    const { rows } = await readPromptFile(join(outside, name), { exact: false })
    expect(rows).toHaveLength(count)
    for (const row of rows) expect(Object.keys(row).sort()).toEqual(['row', 'clean', ...fields].sort())
  })
})
