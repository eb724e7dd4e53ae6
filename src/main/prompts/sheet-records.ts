import { InputError } from '@shared/failure'
import type { ColumnMapping } from '@shared/prompts'
import type { Records } from './columns'
import { quote } from './row-faults'
import { findHeader, guessHeader, tableRecords } from './table-records'
import { readBytes } from '../files/text-file'
import { workbookExcess } from './workbook-limits'

/** The rows of a workbook's one sheet of prompts. A number is read as its text, as it would be from a CSV file. */
export async function readSheetRecords(path: string, mapping: ColumnMapping): Promise<Records> {
  // Loaded only now, since it would slow every start.
  const { default: readWorkbook } = await import('read-excel-file/node')
  const bytes = await readBytes(path)
  const refuse = ({ message }: Error): never => {
    throw new InputError(
      `${path} is damaged, has a password, or is no xlsx workbook (${message}). Save it again as xlsx or CSV.`,
    )
  }
  const excess = await workbookExcess(path).catch(refuse)
  if (excess) throw new InputError(`${path} ${excess}. Save only the sheet of prompts, as CSV.`)
  const sheets = await readWorkbook(bytes, { trim: false, parseNumber: (text) => text }).catch(refuse)
  const tables = sheets.flatMap(({ sheet, data }) => {
    const header = findHeader(data, mapping)
    return header ? { sheet, data, header } : []
  })
  // A sheet of notes may hold the word "prompts" too.
  const full = tables.filter(({ header }) => header.fields > 1)
  const [table, ...others] = full.length > 0 ? full : tables
  if (!table) {
    const longest = sheets.toSorted((a, b) => b.data.length - a.data.length)[0]?.data ?? []
    return tableRecords(path, longest, guessHeader(path, longest), mapping)
  }
  if (others.length === 0) return tableRecords(path, table.data, table.header, mapping)
  const names = [table, ...others].map(({ sheet }) => quote(sheet)).join(', ')
  throw new InputError(`${path} has several sheets of prompts (${names}). Keep one sheet a file.`)
}
