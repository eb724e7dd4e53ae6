// The workbook library unpacks every part, and fills in every cell up to a sheet's furthest one.
import { readWhole, unpackedSize, withArchive } from '../files/archive'

const mostBytes = 2 ** 28
const mostCells = 2 ** 25

const columnNumber = (letters: string) => [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0)

/** A cell that is only formatted closes its own tag, and does not widen the sheet. */
function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, 1]
  for (const [tag, letters = '', row] of xml.matchAll(/\sr\s*=\s*["']([A-Za-z]*)(\d+)["'][^<>]*/g)) {
    rows = Math.max(rows, Number(row))
    if (!tag.endsWith('/')) columns = Math.max(columns, columnNumber(letters))
  }
  return rows * columns
}

/** Why the workbook is too large to read, if it is. */
export const workbookExcess = (path: string): Promise<string | null> =>
  withArchive(path, async (files) => {
    if (unpackedSize(files) > mostBytes) return `unpacks to more than ${mostBytes / 2 ** 20} MiB`
    let cells = 0
    for (const file of files) cells += cellsSpanned(Buffer.from((await readWhole(file)).buffer).toString('latin1'))
    return cells > mostCells ? `spans more than ${mostCells.toLocaleString('en')} cells, empty ones included` : null
  })
