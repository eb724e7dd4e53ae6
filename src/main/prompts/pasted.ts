import { InputError } from '@shared/failure'
import type { Pasted } from '@shared/window/prompts'
import { parse } from 'csv-parse/sync'
import { fieldOf } from './columns'
import { asWritten } from './csv-records'
import { sortRows } from './prompt-file'
import { refuseBadRows } from './row-faults'
import { findHeader, tableRecords } from './table-records'

const source = 'What was pasted'

/** What a spreadsheet puts on the clipboard: cells, or whole rows if their header came along. */
export function readPasted(clipboard: string): Pasted {
  const text = clipboard.replace(/\r\n?/g, '\n').replace(/\n$/, '')
  // A spreadsheet quotes only a cell that has a tab, a newline or a quote. Other quotes are the prompt's own.
  const hasQuotedCell = /(^|\t)"[^"]*([\t\n]|"")([^"]|"")*"(\t|$)/m.test(text)
  let cells: string[][]
  try {
    cells = parse(text, { ...asWritten, delimiter: '\t', quote: hasQuotedCell ? '"' : false })
  } catch {
    throw new InputError(`${source} has a stray double quote. Import it as a file to see where.`)
  }
  // One word such as "prompt" in a column of prompts is no header, unless it comes first.
  const header = findHeader(cells, {})
  if (!header || cells.length < 2 || (header.fields < 2 && !fieldOf(cells[0]![0]!))) return { cells }
  const { set, faults } = sortRows(source, tableRecords(source, cells, header, {}), { exact: true })
  refuseBadRows(source, faults)
  return { rows: set.rows }
}
