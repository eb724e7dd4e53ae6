import { extname, parse, resolve } from 'node:path'
import { InputError } from '@shared/failure'
import type { ColumnMapping, PromptRow, PromptSet } from '@shared/prompts'
import { columnsUnder, toPromptRow, type Records, type SourceRecord } from './columns'
import { asGreaterThan, isCouplet, toLastNewline } from './conventions'
import { parseCsvRecords } from './csv-records'
import { parseJsonRecords } from './json-records'
import { oddities } from './oddities'
import { quote, refuseBadRows, type RowFault } from './row-faults'
import { readSheetRecords } from './sheet-records'
import { fileHash, readText } from '../files/text-file'

export interface Reading {
  exact: boolean
  /** The task whose answers the file leaves unsaid. */
  task?: 'greater-than'
  columns?: ColumnMapping
}

export async function readRecords(path: string, mapping: ColumnMapping = {}): Promise<Records> {
  const extension = extname(path).slice(1).toLowerCase()
  if (['xlsx', 'xlsm'].includes(extension)) return readSheetRecords(path, mapping)
  if (['xls', 'xlsb', 'ods', 'numbers', 'parquet'].includes(extension)) {
    throw new InputError(`${path} is in the ${extension} format, which cannot be read. Save it as xlsx or CSV.`)
  }
  const text = await readText(path)
  const isJson = extension.includes('json') || (!['csv', 'tsv'].includes(extension) && /^\s*[[{]/.test(text))
  return isJson ? parseJsonRecords(path, text) : parseCsvRecords(path, text, mapping)
}

/** The rows that can be read, and why the others cannot. */
export interface SortedRows {
  set: PromptSet
  faults: RowFault[]
}

/** @param path names the set, and the file in messages */
export function sortRows(path: string, { records, shared }: Records, reading: Reading, sha256?: string): SortedRows {
  const { exact, task, columns = {} } = reading
  const columnOf = columnsUnder(columns)
  const couplets = !exact && records.every((record) => 'cells' in record && isCouplet(record))
  const read = (record: SourceRecord) => {
    const row = toPromptRow(record, shared, columnOf)
    if ('message' in row) return row
    return task ? asGreaterThan(row, record, columns) : couplets ? toLastNewline(row) : row
  }
  const rows: PromptRow[] = []
  const faults: RowFault[] = []
  for (const record of records) {
    const row = 'message' in record ? record : read(record)
    if ('message' in row) faults.push(row)
    else rows.push(row)
  }
  const notes = oddities(rows)
  if (couplets && rows.length > 0)
    notes.push('Each couplet is cut after its last newline, where jacobian-lens reads it.')
  const how = { ...(sha256 && { sha256 }), ...(task && { task }), ...(Object.keys(columns).length > 0 && { columns }) }
  const origin = { kind: 'file', path, ...how } as const
  return { set: { name: parse(path).name, origin, exact, rows, ...(notes.length > 0 && { notes }) }, faults }
}

export function refuseUnreadable(path: string, { records, fault }: Records): void {
  if (fault) throw new InputError(fault)
  if (records.length === 0) throw new InputError(`${path} has no rows. Add at least one prompt.`)
}

export async function readPromptRows(path: string, reading: Reading): Promise<SortedRows> {
  const [records, sha256] = await Promise.all([readRecords(path, reading.columns), fileHash(path)])
  refuseUnreadable(resolve(path), records)
  // A header that was mistyped would leave its column to be read in another way, or not at all.
  const absent = Object.keys(reading.columns ?? {}).find(
    (header) => !records.records.some((record) => 'cells' in record && Object.hasOwn(record.cells, header)),
  )
  if (absent !== undefined) {
    throw new InputError(`${path} has no column ${quote(absent)}. Write its header exactly as the file has it.`)
  }
  return sortRows(resolve(path), records, reading, sha256)
}

/** Refuses a file that has any bad row. */
export async function readPromptFile(path: string, reading: Reading): Promise<PromptSet> {
  const { set, faults } = await readPromptRows(path, reading)
  refuseBadRows(resolve(path), faults)
  return set
}
