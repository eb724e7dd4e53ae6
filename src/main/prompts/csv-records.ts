import { InputError } from '@shared/failure'
import { CsvError, parse, type Options } from 'csv-parse/sync'
import type { Records } from './columns'
import { findHeader, noHeader, rowsSearched, tableRecords } from './table-records'

const separators = [',', ';', '\t', '|']
const asWritten: Options = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true }

/** The header decides on the separator, since prompts are full of commas. */
function findLayout(path: string, text: string) {
  const top = (delimiter: string) =>
    parse(text, { ...asWritten, delimiter, to: rowsSearched, skip_records_with_error: true })
  const usual = /\.tsv$/i.test(path) ? '\t' : ','
  const layouts = separators.flatMap((separator) => {
    const grid = top(separator)
    const header = findHeader(grid)
    const names = header ? grid[header.index]! : []
    return header && (names.length > 1 || separator === usual) ? { separator, header, names } : []
  })
  const [best] = layouts.toSorted((a, b) => b.header.fields - a.header.fields || b.names.length - a.names.length)
  if (!best) throw noHeader(path, top(usual))
  // A space after the separator is padding only if the header has it too. Anywhere else it belongs to a token.
  const padded = best.names.length > 1 && best.names.slice(1).every((name) => name.startsWith(' '))
  return { header: best.header, delimiter: padded ? [`${best.separator} `, best.separator] : best.separator }
}

export function parseCsvRecords(path: string, text: string): Records {
  const { header, delimiter } = findLayout(path, text)
  try {
    const grid = parse(text, { ...asWritten, delimiter })
    // A stray quote swallows the lines up to the next one, and stays in its cell. Only a strict reading can tell.
    if (grid.some((cells) => cells.some((cell) => /^".*\n/.test(cell)))) {
      parse(text, { ...asWritten, delimiter, relax_quotes: false })
    }
    return tableRecords(path, grid, header)
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new InputError(
      `${path} has a stray double quote in row ${Number(error.records) + 1}. ` +
        'Put quotes around that cell, and write each quote inside it twice.',
    )
  }
}
