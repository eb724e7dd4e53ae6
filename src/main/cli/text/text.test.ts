import { expect, test } from 'vitest'
import { withProgress } from '../progress'
import { fixed } from './numbers'
import { jsonLine, printable, tokenText } from './printable'
import { table } from './table'

test('control characters are written out, and other text is left alone', () => {
  expect(printable('a\x1b[2J\x9b\r\n\u202e é 👩‍🔬')).toBe('a\\u001b[2J\\u009b\\r\\n\\u202e é 👩‍🔬')
})

test('a token shows its spaces and invisible characters', () => {
  const texts = [' Mary', '\n', '\u00a0\u200b', ''].map((text) => tokenText({ id: 7, text }))
  expect(texts).toEqual(['␣Mary', '\\n', '\\u00a0\\u200b', '<id 7>'])
})

test('JSON is one printable line that reads back the same', () => {
  const value = { text: '\x1b\x7f\x9b\u2028\n\\\u202e' }
  expect(jsonLine(value)).toMatch(/^[ -~]+\n$/)
  expect(JSON.parse(jsonLine(value))).toEqual(value)
})

test('columns line up around wide characters', () => {
  expect(
    table(
      ['token', '>rank'],
      [
        ['東京', '1'],
        ['a', '12'],
      ],
    ).split('\n'),
  ).toEqual(['token  rank', '東京      1', 'a        12'])
})

test('a figure that rounds to zero has no sign, and a missing one is not zero', () => {
  expect([-0.0001, -0.25, null].map((value) => fixed(value))).toEqual(['0.000', '-0.250', 'n/a'])
})

test.each([
  [false, ['Fitting: 5 of 1000 sequences\n']],
  [true, [`\r\x1b[K${'░'.repeat(20)} 5 of 1000 sequences  Fitting`, '\r\x1b[K']],
])('quick progress is shown once (terminal: %s)', async (isTTY, expected) => {
  const written = []
  await withProgress({ stderr: { isTTY, write: (text) => written.push(text) } }, async ({ report }) => {
    for (const done of [5, 6, 7]) report({ stage: 'Fitting', done, total: 1000, unit: 'sequences' })
  })
  expect(written).toEqual(expected)
})
