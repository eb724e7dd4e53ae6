import { readFileSync } from 'node:fs'
import { promptFormats } from '@shared/prompts'
import { scratchFile } from '@tests/scratch-file'
import { parse } from 'csv-parse/sync'
import { expect, it } from 'vitest'
import { writePromptFile } from './export'
import { readPromptFile } from './prompt-file'

const setOf = (rows) => ({ name: 'a', exact: false, rows: rows.map((row, index) => ({ row: index + 1, ...row })) })
async function exported(rows, format) {
  const path = scratchFile(`a.${format}`, '')
  await writePromptFile(path, setOf(rows), format)
  return path
}
const readBack = async (path) => (await readPromptFile(path, { exact: false })).rows
const unnumbered = (rows) => rows.map((row) => ({ ...row, row: undefined }))

const plain = [
  { clean: ' Zoë, "猫"; a\tb\n<s>&amp; 😀 ', corrupt: '"b"', answers: [' Mary', '05', 7], distractors: ['=1', "'"] },
  { clean: '["a"]', control: 'c|d', probes: ['[x]'], template: 'ABBA-1', positions: { 'S1+1': 0 } },
  { clean: 'e', textPositions: { YY: 1 }, answers: ['NA', '\r', '_x000D_'] },
]
const retyped = ['=1+1', '+x', '-x', '@x', ' =x', "'x", '007', '1/2', '1e5', 'March 5', '5 pm', 'TRUE']
const lost = ['NA', '#REF!', 'a\r\nb', 'a\u0000\u0085', '_x0041_', ' ', 'prompt', '```', '\ud800']

it.each(promptFormats)('%s gives back the rows that were written', async (format) => {
  for (const rows of [plain, ...[...retyped, ...lost].map((clean) => [{ clean: 'a, b' }, { clean }])]) {
    expect(unnumbered(await readBack(await exported(rows, format)))).toEqual(rows)
  }
})

it.each(retyped)('%j stays text in a spreadsheet', async (text) => {
  const path = await exported([{ clean: 'a', corrupt: text, answers: [text] }], 'csv')
  expect(parse(readFileSync(path), { bom: true })).toEqual([
    ['clean', 'corrupt_json', 'answers'],
    ['a', `"${text}"`, `["${text}"]`],
  ])
})

it('refuses what could not be read back', async () => {
  await expect(exported([{ clean: 'a' }, { clean: '' }], 'csv')).rejects.toThrow('Row 2: Its clean prompt is empty')
  await expect(exported([{ clean: 'a'.repeat(40_000) }], 'xlsx')).rejects.toThrow('at most 32767 characters')
})
