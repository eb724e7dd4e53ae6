// A set in each format that the readers take, so that it reads back as the same rows.
import type { PromptFormat, PromptRow, PromptSet } from '@shared/prompts'
import { stringify } from 'csv-stringify/sync'
import { writeWhole } from '../files/replace-file'
import { fieldOf, jsonSuffix } from './columns'
import { refuseBadRows } from './row-faults'
import { missingValue } from './table-records'

const jsonOf = (row: PromptRow) => JSON.stringify({ ...row, row: undefined })

const fields = [
  'clean',
  'corrupt',
  'control',
  'answers',
  'distractors',
  'probes',
  'template',
  'positions',
  'textPositions',
] as const

/** Text that no table gives back: control characters, what XML escapes, and what the readers take for no prompt. */
const isLost = (text: string) =>
  /(?![\n\t])[\p{Cc}\p{Cs}\ufeff\ufffe\uffff]|_x[\da-f]{4}_|^\s*$|^```$/iu.test(text) ||
  missingValue.test(text) ||
  fieldOf(text) !== undefined

/** What a spreadsheet makes a formula, a number, a date or a truth value of, when it opens a text file. */
const isRetyped = (text: string) =>
  /^\s*[=+\-@＝＋－＠']|^\s*(true|false)\s*$/i.test(text) ||
  !/\p{L}/u.test(text.replace(/\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|(?<=\d) ?([etz]|[ap]m)/gi, ''))

/** Lists are always JSON. So is a whole column of text, under another header, if `needsQuotes` holds for any cell. */
function toGrid(rows: PromptRow[], needsQuotes: (text: string) => boolean): string[][] {
  const columns = fields
    .filter((field) => rows.some((row) => row[field] !== undefined))
    .map((field) => ({
      field,
      quoted: rows.some(({ [field]: value }) => typeof value === 'string' && needsQuotes(value)),
    }))
  const asJson = (value: unknown) =>
    JSON.stringify(value).replace(
      /[\u007f-\u009f\ufeff\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi,
      (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
  return [
    columns.map(({ field, quoted }) => (quoted ? field + jsonSuffix : field)),
    ...rows.map((row) =>
      columns.map(({ field, quoted }) => {
        const value = row[field]
        return value === undefined ? '' : typeof value === 'string' && !quoted ? value : asJson(value)
      }),
    ),
  ]
}

/** Without the byte-order mark, Excel does not read UTF-8. */
const delimited = (rows: PromptRow[], delimiter: string) =>
  stringify(
    toGrid(rows, (text) => isLost(text) || isRetyped(text)),
    { delimiter, bom: true, quoted_match: /[,;]/ },
  )

const longestCell = 32_767

async function workbook(rows: PromptRow[]): Promise<Buffer> {
  const grid = toGrid(rows, isLost)
  const message = `A cell of a workbook holds at most ${longestCell} characters. Choose another format.`
  const tooLong = rows.filter((_, index) => grid[index + 1]!.some((cell) => cell.length > longestCell))
  refuseBadRows(
    'The set',
    tooLong.map(({ row }) => ({ row, message })),
  )
  const { default: writeWorkbook } = await import('write-excel-file/node')
  const sheet = grid.map((cells) => cells.map((value) => ({ value, type: String, format: '@' })))
  const columns = grid[0]!.map((header) => ({ width: /^c/.test(header) ? 70 : 18 }))
  return writeWorkbook(sheet, { columns, stickyRowsCount: 1 }).toBuffer()
}

const writers: Record<PromptFormat, (rows: PromptRow[]) => string | Promise<Buffer>> = {
  jsonl: (rows) => `${rows.map(jsonOf).join('\n')}\n`,
  json: (rows) => `[\n${rows.map(jsonOf).join(',\n')}\n]\n`,
  csv: (rows) => delimited(rows, ','),
  tsv: (rows) => delimited(rows, '\t'),
  xlsx: workbook,
}

export async function writePromptFile(path: string, { rows }: PromptSet, format: PromptFormat): Promise<void> {
  const message = 'Its clean prompt is empty. Fill it in, or remove the row.'
  refuseBadRows(
    'The set',
    rows.filter(({ clean }) => clean === '').map(({ row }) => ({ row, message })),
  )
  writeWhole(path, await writers[format](rows))
}
