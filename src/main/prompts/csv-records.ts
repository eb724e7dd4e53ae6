import { InputError } from '@shared/failure'
import { CsvError, parse, type Options } from 'csv-parse/sync'
import type { Records } from './columns'
import { findHeader, noHeader, rowsSearched, tableRecords } from './table-records'

/** A space after the separator is part of it only where the header has one too. Anywhere else it belongs to a token. */
const separators = [', ', '; ', ',', ';', '\t', '|']
const asWritten: Options = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true }

/** The header decides on the separator, since prompts are full of commas. */
export function parseCsvRecords(path: string, text: string): Records {
  const top = (delimiter: string) =>
    parse(text, { ...asWritten, delimiter, to: rowsSearched, skip_records_with_error: true })
  const plain = /\.tsv$/i.test(path) ? '\t' : ','
  const [best] = separators
    .flatMap((delimiter) => {
      const grid = top(delimiter)
      const header = findHeader(grid)
      if (!header) return []
      const columns = grid[header.index]!.length
      return columns > 1 || delimiter === plain ? { delimiter, header, columns } : []
    })
    .toSorted((a, b) => b.header.fields - a.header.fields || b.columns - a.columns)
  if (!best) throw noHeader(path, top(plain))

  try {
    return tableRecords(path, parse(text, { ...asWritten, delimiter: best.delimiter }), best.header)
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new InputError(
      `${path} has a double quote in row ${Number(error.records) + 1} that is never closed. ` +
        'Put quotes around that cell, and write each quote inside it twice.',
    )
  }
}
