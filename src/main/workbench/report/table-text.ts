// A table as a file. Whatever its text holds, a spreadsheet and LaTeX take it as text.
import { stringify } from 'csv-stringify/sync'
import type { Table, TableFormat } from '@shared/window/report'

type Cell = Table['rows'][number][number]

const valueOf = (cell: Cell) => (typeof cell === 'string' ? cell : Number(cell.number))

const latexMarks: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After `\\`, these two would be read as its arguments.
  '[': '{[}',
  '*': '{*}',
  '−': '$-$',
  '±': '$\\pm$',
  Δ: '$\\Delta$',
  '→': '$\\to$',
  '‖': '$\\|$',
  '\n': ' ',
}

function latex(cell: Cell): string {
  if (typeof cell !== 'string') return `$${cell.number}$`
  return [...cell.replace(/-(?=-)/g, '-\0')]
    .map((mark) => latexMarks[mark] ?? (mark === '\0' ? '{}' : /[#$%&_{}]/.test(mark) ? `\\${mark}` : mark))
    .join('')
}

const writers: Record<TableFormat, (table: Table) => string> = {
  // Without the byte-order mark, Excel would not read it as UTF-8.
  csv: ({ header, rows }) =>
    stringify([header, ...rows.map((row) => row.map(valueOf))], {
      bom: true,
      cast: { string: (text) => (/^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) ? `'${text}` : text) },
    }),
  json: ({ header, rows }) => `${JSON.stringify({ columns: header, rows: rows.map((row) => row.map(valueOf)) })}\n`,
  tex({ header, rows }) {
    const sides = header.map((_, column) => (rows.some((row) => typeof row[column] === 'object') ? 'r' : 'l'))
    const line = (cells: Cell[]) => `${cells.map(latex).join(' & ')} \\\\`
    const body = ['\\hline', line(header), '\\hline', ...rows.map(line), '\\hline']
    return [`\\begin{tabular}{${sides.join('')}}`, ...body, '\\end{tabular}', ''].join('\n')
  },
}

export const tableText = (table: Table, format: TableFormat): string => writers[format](table)
