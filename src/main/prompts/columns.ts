// What a prompt file's headers and cells mean, whatever format they came from.
import { promptRowSchema, type ColumnMapping, type ColumnRole, type PromptRow } from '@shared/prompts'
import { isObject, type JsonObject } from '../files/json'
import { quote, type RowFault } from './row-faults'

export interface SourceRecord {
  row: number
  /** By header, as written. */
  cells: JsonObject
}

export interface Records {
  /** Each row, or why it could not be parsed. */
  records: (SourceRecord | RowFault)[]
  /** Cells that every row has, unless it has its own. */
  shared: JsonObject
  /** Why a table cannot be read until one of its columns is named as the prompt. Its header is then a guess. */
  fault?: string
}

export type Field = Exclude<keyof PromptRow, 'row'>

const text = 'text, in quotes'
const tokens = 'text, a token id (a whole number from 0), or a list of those'
const fields: Record<Field, { headers: string[]; holds: string }> = {
  clean: { headers: ['clean', 'prompt', 'clean_prompt'], holds: text },
  corrupt: { headers: ['corrupt', 'corrupted', 'corrupt_prompt', 'corrupted_prompt'], holds: text },
  control: { headers: ['control', 'control_prompt'], holds: text },
  answers: { headers: ['answers', 'correct_idx'], holds: tokens },
  distractors: { headers: ['distractors', 'wrong_answers', 'incorrect_idx'], holds: tokens },
  probes: { headers: ['probes', 'intermediates'], holds: tokens },
  template: { headers: ['template'], holds: text },
  positions: { headers: ['positions', 'word_idxs'], holds: 'labels with token indices from 0, as in {"S2": 9}' },
  textPositions: { headers: ['text_positions'], holds: 'labels with counts of characters, as in {"YY": 29}' },
}

/** Letter case, separators and a plural make no difference. */
const headerKey = (header: string) =>
  header
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/s$/, '')
const fieldsByKey = new Map(
  Object.entries(fields).flatMap(([field, { headers }]) => headers.map((name) => [headerKey(name), field as Field])),
)

const mapped = (header: string, mapping: ColumnMapping) => (Object.hasOwn(mapping, header) ? mapping[header]! : header)

/** An export writes a column as JSON, under `clean_json`, where a spreadsheet would change its text. */
export const jsonSuffix = '_json'
const isJsonColumn = (header: string) => header.endsWith(jsonSuffix)

export function fieldOf(header: string, mapping: ColumnMapping = {}): Field | undefined {
  const name = mapped(header, mapping)
  return fieldsByKey.get(headerKey(isJsonColumn(name) ? name.slice(0, -jsonSuffix.length) : name))
}

export function roleOf(header: string, mapping: ColumnMapping): ColumnRole {
  const key = headerKey(mapped(header, mapping))
  const named = (['correct_idx', 'incorrect_idx', 'label'] as const).find((role) => headerKey(role) === key)
  const field = fieldOf(header, mapping)
  return named ?? (field === 'textPositions' ? 'text_positions' : field) ?? 'ignore'
}

/** Whether a table's cell is JSON, and not the text that it shows. */
export function isJsonCell(header: string, field: Field, cell: string): boolean {
  return isJsonColumn(header) ? cell !== '' : fields[field].holds !== text && /^\s*[[{].+[\]}]\s*$/s.test(cell)
}

/** pandas writes 7.0 in a column with gaps. Other text becomes NaN, and is refused. */
export function wholeNumber(cell: unknown): unknown {
  if (typeof cell !== 'string') return cell
  return /^\s*\d+(\.0+)?\s*$/.test(cell) ? Number(cell) : NaN
}

const isEmpty = (cell: unknown) => cell === null || cell === ''

interface Column {
  field: Field
  holdsIds: boolean
}
export type Columns = (header: string) => Column | null

/** What each header means, worked out once for all rows. */
export function columnsUnder(mapping: ColumnMapping): Columns {
  const known = new Map<string, Column | null>()
  return (header) => {
    if (!known.has(header)) {
      const field = fieldOf(header, mapping)
      known.set(header, field ? { field, holdsIds: roleOf(header, mapping).endsWith('_idx') } : null)
    }
    return known.get(header)!
  }
}

function cellValue({ field, holdsIds }: Column, cell: unknown): unknown {
  if (field === 'template' && typeof cell !== 'object') return String(cell).trim()
  if (field === 'positions' && isObject(cell)) {
    // A table with a column for each label leaves empty those that a row lacks.
    const given = Object.entries(cell).filter(([, index]) => !isEmpty(index))
    return Object.fromEntries(given.map(([label, index]) => [label, wholeNumber(index)]))
  }
  if (fields[field].holds !== tokens) return cell
  const values: unknown[] = Array.isArray(cell) ? cell : [cell]
  return holdsIds ? values.map(wholeNumber) : values
}

/** Cells under other headers are ignored, and an empty cell counts as absent. */
export function toPromptRow({ row, cells }: SourceRecord, shared: JsonObject, columnOf: Columns): PromptRow | RowFault {
  const values: Partial<Record<Field, unknown>> = {}
  const sources: Partial<Record<Field, [header: string, cell: unknown]>> = {}
  for (const layer of [shared, cells]) {
    const taken = new Set<Field>()
    for (const [header, cell] of Object.entries(layer)) {
      const column = columnOf(header)
      if (!column || isEmpty(cell)) continue
      const { field } = column
      if (taken.has(field)) {
        return { row, message: `${quote(sources[field]![0])} and ${quote(header)} both give its ${field}. Keep one.` }
      }
      taken.add(field)
      sources[field] = [header, cell]
      values[field] = cellValue(column, cell)
    }
  }
  if (values.clean === undefined) {
    const empty = Object.keys(cells).find((header) => columnOf(header)?.field === 'clean')
    if (empty) return { row, message: `${quote(empty)} is empty. Fill it in, or remove the row.` }
    const found = Object.keys(cells).slice(0, 8).map(quote).join(', ') || 'none'
    return { row, message: `It has no prompt (its keys: ${found}). Put the text under "clean".` }
  }

  const parsed = promptRowSchema.safeParse({ row, ...values })
  if (parsed.success) return parsed.data
  const field = parsed.error.issues[0]!.path[0] as Field
  const [header, cell] = sources[field]!
  const holds = columnOf(header)!.holdsIds ? 'a token id, or a list of them' : fields[field].holds
  return { row, message: `${quote(header)} is ${quote(cell)}. It must be ${holds}.` }
}
