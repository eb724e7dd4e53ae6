import type { Table } from '@shared/window/report'
import { leafingOf } from './pages'

const textOf = (cell: HTMLElement) => cell.innerText.replace(/\s*\n\s*/g, ' ').trim()

function valueOf(cell: HTMLTableCellElement): Table['rows'][number][number] {
  const text = textOf(cell)
  const isNumber = cell.matches('.number') && /^−?\d+(,\d{3})*(\.\d+)?$/.test(text)
  return isNumber ? { number: text.replace('−', '-').replaceAll(',', '') } : text
}

/** A cell that spans columns is followed by empty ones. */
const cellsOf = (row: HTMLTableRowElement) =>
  [...row.cells].flatMap((cell) => [valueOf(cell), ...Array<string>(cell.colSpan - 1).fill('')])

/** A table as it is shown, with all its pages. Columns that hold only pictures or controls are left out. */
export async function readTable(table: HTMLTableElement, name: string): Promise<Table> {
  const rows: Table['rows'] = []
  await leafingOf(table)(() => rows.push(...[...table.tBodies].flatMap((body) => [...body.rows].map(cellsOf))))
  const headings = table.tHead?.rows[table.tHead.rows.length - 1]
  const header = headings ? cellsOf(headings).map((cell) => (typeof cell === 'string' ? cell : cell.number)) : []
  const isUsed = (_: unknown, column: number) => rows.some((row) => row[column])
  return {
    name,
    header: header.filter(isUsed).map((title) => title.replace(/\s*[▲▼↑↓]$/, '')),
    rows: rows.map((row) => row.filter(isUsed)),
  }
}
