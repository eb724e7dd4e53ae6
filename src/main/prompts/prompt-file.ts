import { extname, parse, resolve } from 'node:path'
import { InputError } from '@shared/failure'
import type { PromptRow, PromptSet } from '@shared/prompts'
import { toPromptRow, type Records, type SourceRecord } from './columns'
import { asGreaterThan, isCouplet, toLastNewline } from './conventions'
import { parseCsvRecords } from './csv-records'
import { parseJsonRecords } from './json-records'
import { oddities } from './oddities'
import { refuseBadRows, type RowFault } from './row-faults'
import { readSheetRecords } from './sheet-records'
import { readText } from './text-file'

export interface Reading {
  exact: boolean
  /** The task whose answers the file leaves unsaid. */
  task?: 'greater-than'
}

async function readRecords(path: string): Promise<Records> {
  const extension = extname(path).slice(1).toLowerCase()
  if (['xlsx', 'xlsm'].includes(extension)) return readSheetRecords(path)
  if (['xls', 'xlsb', 'ods', 'numbers', 'parquet'].includes(extension)) {
    throw new InputError(`${path} is in the ${extension} format, which cannot be read. Save it as xlsx or CSV.`)
  }
  const text = await readText(path)
  const isJson = extension.includes('json') || (!['csv', 'tsv'].includes(extension) && /^\s*[[{]/.test(text))
  return isJson ? parseJsonRecords(path, text) : parseCsvRecords(path, text)
}

/** @param path names the set, and the file in messages */
export function toPromptSet(path: string, { records, shared }: Records, { exact, task }: Reading): PromptSet {
  const couplets = !exact && records.every((record) => 'cells' in record && isCouplet(record))
  const read = (record: SourceRecord) => {
    const row = toPromptRow(record, shared)
    if ('message' in row) return row
    return task ? asGreaterThan(row, record) : couplets ? toLastNewline(row) : row
  }
  const rows: PromptRow[] = []
  const faults: RowFault[] = []
  for (const record of records) {
    const row = 'message' in record ? record : read(record)
    if ('message' in row) faults.push(row)
    else rows.push(row)
  }
  refuseBadRows(path, faults)
  if (rows.length === 0) throw new InputError(`${path} has no rows. Add at least one prompt.`)
  const notes = oddities(rows)
  if (couplets) notes.push('Each couplet is cut after its last newline, where jacobian-lens reads it.')
  return { name: parse(path).name, origin: { kind: 'file', path }, exact, rows, ...(notes.length > 0 && { notes }) }
}

export async function readPromptFile(path: string, reading: Reading): Promise<PromptSet> {
  return toPromptSet(resolve(path), await readRecords(path), reading)
}
