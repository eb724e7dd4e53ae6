import { expect, test } from 'vitest'
import { tableText } from './table-text'

const table = {
  name: 'Circuits',
  header: ['Name', 'R'],
  rows: [
    ['=1+1', { number: '-0.50' }],
    ['[a_b] & 5% \\input{x} <s> --', '–'],
  ],
}

test('in CSV a formula stays text, and a negative number a number', () => {
  expect(tableText(table, 'csv')).toBe("\ufeffName,R\n'=1+1,-0.5\n[a_b] & 5% \\input{x} <s> --,–\n")
})

test('in JSON numbers are numbers', () => {
  expect(JSON.parse(tableText(table, 'json')).rows[0]).toEqual(['=1+1', -0.5])
})

test('in LaTeX no text is a command', () => {
  expect(tableText(table, 'tex').split('\n')).toEqual([
    '\\begin{tabular}{lr}',
    '\\hline',
    'Name & R \\\\',
    '\\hline',
    '=1+1 & $-0.50$ \\\\',
    '{[}a\\_b] \\& 5\\% \\textbackslash{}input\\{x\\} \\textless{}s\\textgreater{} -{}- & – \\\\',
    '\\hline',
    '\\end{tabular}',
    '',
  ])
})
