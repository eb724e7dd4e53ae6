import { expect, it } from 'vitest'
import { Weights } from './weights'

const values = Float64Array.of(1, 2, 4, 8, 16)

it('draws as many units as there are', () => {
  expect(new Set(new Weights('bootstrap', 5, 0).sums(new Float64Array(5).fill(1)))).toEqual(new Set([5]))
})

it('reaches every pattern of signs', () => expect(new Set(new Weights('signs', 5, 0).sums(values)).size).toBe(32))

it('gives the same sums when it may keep only some of its weights', () => {
  const frugal = new Weights('bootstrap', 5, 0, 2000)
  const expected = new Weights('bootstrap', 5, 0).sums(values)
  expect([frugal.sums(values), frugal.sums(values)]).toEqual([expected, expected])
})
