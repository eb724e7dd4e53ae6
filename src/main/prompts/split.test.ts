import { expect, it } from 'vitest'
import { splitPrompts } from './split'

const setOf = (rows) => ({
  name: 'mine',
  origin: { kind: 'file', path: '/mine.jsonl' },
  exact: false,
  rows: rows.map((row, index) => ({ row: index + 1, ...row })),
})
const numbers = ({ rows }) => rows.map(({ row }) => row)
const templated = setOf(
  [7, 5, 10, 1, 1].flatMap((size, template) =>
    Array.from({ length: size }, (_, index) => ({ clean: `${template} ${index}`, template: `${template}` })),
  ),
)

it.each([0, 1, 2])('halves the set and every template, with seed %i', (seed) => {
  const { find, score } = splitPrompts(templated, seed)
  expect([...numbers(find), ...numbers(score)].sort((a, b) => a - b)).toEqual(numbers(templated))
  expect(find.rows).toHaveLength(12)
  for (const name of '01234') {
    const [a, b] = [find, score].map(({ rows }) => rows.filter(({ template }) => template === name).length)
    expect(Math.abs(a - b)).toBeLessThanOrEqual(1)
  }
})

it('follows the seed', () => {
  expect(splitPrompts(templated, 1)).toEqual(splitPrompts(templated, 1))
  expect(numbers(splitPrompts(templated, 1).find)).not.toEqual(numbers(splitPrompts(templated, 2).find))
})

it.each([0, 1, 2, 3])('keeps repeats and mirrored pairs together, with seed %i', (seed) => {
  const set = setOf([
    { clean: 'a', corrupt: 'b' },
    { clean: 'b', corrupt: 'a' },
    { clean: 'c', corrupt: 'x', template: 'one' },
    { clean: 'c ', corrupt: 'y', template: 'two' },
  ])
  expect(Object.values(splitPrompts(set, seed)).map(numbers).sort()).toEqual([
    [1, 2],
    [3, 4],
  ])
})

it('refuses a set that cannot be split', () => {
  expect(() => splitPrompts(setOf([{ clean: 'a' }, { clean: 'a' }]), 0)).toThrow('too few different prompts')
})
