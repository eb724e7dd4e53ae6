import { InputError } from '@shared/failure'
import type { ColumnMapping } from '@shared/prompts'
import { CsvError, parse, type Options } from 'csv-parse/sync'
import type { Records } from './columns'
import { findHeader, guessHeader, rowsSearched, tableRecords, type Header } from './table-records'

const separators = [',', ';', '\t', '|']
export const asWritten: Options = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true }

/** The header decides on the separator, since prompts are full of commas. */
function findLayout(path: string, text: string, mapping: ColumnMapping) {
  const top = (delimiter: string) =>
    parse(text, { ...asWritten, delimiter, to: rowsSearched, skip_records_with_error: true })
  const usual = /\.tsv$/i.test(path) ? '\t' : ','
  const grids = separators.map((separator) => ({ separator, grid: top(separator) }))
  const layoutsBy = (find: (grid: string[][]) => Header | null) =>
    grids.flatMap(({ separator, grid }) => {
      const header = find(grid)
      const names = header ? grid[header.index]! : []
      const agreeing = grid.filter((cells) => cells.length === names.length).length
      return header && (names.length > 1 || separator === usual) ? { separator, header, names, agreeing } : []
    })
  const best =
    layoutsBy((grid) => findHeader(grid, mapping)).sort(
      (a, b) => b.header.fields - a.header.fields || b.names.length - a.names.length,
    )[0] ??
    layoutsBy((grid) => guessHeader(path, grid)).sort(
      (a, b) => b.agreeing * b.names.length - a.agreeing * a.names.length,
    )[0]!
  // A space after the separator is padding only if the header has it too. Anywhere else it belongs to a token.
  const padded = best.names.length > 1 && best.names.slice(1).every((name) => name.startsWith(' '))
  return { header: best.header, delimiter: padded ? [`${best.separator} `, best.separator] : best.separator }
}

export function parseCsvRecords(path: string, text: string, mapping: ColumnMapping): Records {
  const { header, delimiter } = findLayout(path, text, mapping)
  try {
    const grid = parse(text, { ...asWritten, delimiter })
    // A stray quote swallows the lines up to the next one, and stays in its cell. Only a strict reading can tell.
    if (grid.some((cells) => cells.some((cell) => /^".*\n/.test(cell)))) {
      parse(text, { ...asWritten, delimiter, relax_quotes: false })
    }
    return tableRecords(path, grid, header, mapping)
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new InputError(
      `${path} has a stray double quote in row ${Number(error.records) + 1}. ` +
        'Put quotes around that cell, and write each quote inside it twice.',
    )
  }
}
