// Finds the header and the rows in a grid of cells, from a CSV file or a sheet.
import { InputError } from '@shared/failure'
import JSON5 from 'json5'
import type { ColumnMapping } from '@shared/prompts'
import { fieldOf, isJsonCell, type Field, type Records, type SourceRecord } from './columns'
import { nestsTooDeep, parseJson } from '../files/json'
import { quote, type RowFault } from './row-faults'

/** Text, but for a sheet's dates and truth values. */
export type Grid = unknown[][]

export interface Header {
  index: number
  /** How many of its cells name a field. A guessed header has none. */
  fields: number
}

/** A title and notes may stand above the header. */
export const rowsSearched = 50

/** What R and spreadsheets write in place of a value. */
export const missingValue = /^(NA|NaN|#N\/A|#[A-Z/0]+[!?])$/

const textOf = (cell: unknown) => String(cell ?? '')
const isBlank = (cell: unknown) => textOf(cell).trim() === ''
const fieldsOf = (cells: unknown[], mapping: ColumnMapping) => cells.map((cell) => fieldOf(textOf(cell), mapping))

/** The row that names the most fields, the prompt among them. A title may well be "Prompts". */
export function findHeader(grid: Grid, mapping: ColumnMapping): Header | null {
  const candidates = grid.slice(0, rowsSearched).flatMap((cells, index) => {
    const fields = fieldsOf(cells, mapping).filter(Boolean)
    return fields.includes('clean') ? { index, fields: fields.length } : []
  })
  return candidates.toSorted((a, b) => b.fields - a.fields)[0] ?? null
}

/** Where no row names the prompt: the first row that is as full as most. pandas leaves its first cell empty. */
export function guessHeader(path: string, grid: Grid): Header {
  const top = grid.slice(0, rowsSearched)
  const widths = top.map((cells) =>
    cells.every(isBlank) ? 0 : 1 + cells.slice(1).filter((cell) => !isBlank(cell)).length,
  )
  const filled = widths.filter(Boolean).sort((a, b) => a - b)
  if (filled.length === 0) {
    throw new InputError(`${path} has no rows. Write a header such as clean,corrupt, then one prompt a row.`)
  }
  return { index: widths.findIndex((width) => width >= filled[filled.length >> 1]!), fields: 0 }
}

/** JSON5, because pandas writes lists as Python does, with single quotes. It is far slower than JSON. */
const parseLoosely = (text: string): unknown =>
  (text.includes("'") ? undefined : parseJson(text).value) ?? JSON5.parse(nestsTooDeep(text) ? '' : text)

function toRecord(
  row: number,
  headers: string[],
  fields: (Field | undefined)[],
  written: unknown[],
): SourceRecord | RowFault {
  const cells: SourceRecord['cells'] = {}
  for (const [column, header] of headers.entries()) {
    const cell = written[column] ?? ''
    const field = fields[column]
    const refuse = (cause: string) => ({ row, message: `${quote(header)} is ${quote(cell)}, ${cause}` })
    if (field && typeof cell !== 'string') {
      return refuse('which the spreadsheet took for a date or a truth value. Format the cell as text and retype it.')
    }
    if (field && missingValue.test(textOf(cell))) {
      return refuse('which marks a missing value. Fill the cell in or empty it.')
    }
    try {
      cells[header] = field && isJsonCell(header, field, textOf(cell)) ? parseLoosely(textOf(cell)) : cell
    } catch {
      return refuse('which is not JSON. Write several values as [" Ada", " Ben"], and positions as {"S2": 9}.')
    }
  }
  return { row, cells }
}

/** A row's number is the one that a spreadsheet shows. */
export function tableRecords(path: string, grid: Grid, header: Header, mapping: ColumnMapping): Records {
  const headers = grid[header.index]!.map(textOf)
  const fields = fieldsOf(headers, mapping)
  const twice = headers.find((name, column) => fields[column] && headers.indexOf(name) < column)
  if (twice) {
    throw new InputError(`${path} has two columns named ${quote(twice)}. Keep one: a cell holds a list as ["a", "b"].`)
  }
  // Files that were joined end to end repeat their header.
  const isHeader = (cells: unknown[]) =>
    header.fields > 0 && fields.every((field, at) => !field || fieldOf(textOf(cells[at]), mapping) === field)
  const isFence = ([first, ...rest]: unknown[]) => first === '```' && rest.every(isBlank)
  const rows = grid
    .map((cells, index) => ({ row: index + 1, cells }))
    .slice(header.index + 1)
    .filter(({ cells }) => !cells.every(isBlank) && !isHeader(cells) && !isFence(cells))
  // Every row may end in a separator. One that only some have shifts their cells.
  const shortest = rows.reduce((least, { cells }) => Math.min(least, cells.length), Infinity)

  const records = rows.map(({ row, cells }) => {
    const extra = cells.slice(headers.length)
    if (extra.every(isBlank) && cells.length <= Math.max(headers.length, shortest))
      return toRecord(row, headers, fields, cells)
    const message = `It has ${cells.length} cells, and the header has ${headers.length}. Put double quotes around a cell that holds the separator.`
    return { row, message }
  })
  if (header.fields > 0) return { records, shared: {} }
  const fault =
    `${path} has no column of prompts (its first row: ${headers.slice(0, 8).map(quote).join(', ')}). ` +
    'Give it a header row with "clean" above the prompts, or say which column holds them.'
  return { records, shared: {}, fault }
}
