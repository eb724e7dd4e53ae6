import { expect, it } from 'vitest'
import { RandomStream } from '../../random/stream'
import { quantile } from './quantile'

it('agrees with numpy.quantile', () => {
  const values = Float64Array.of(1.3, -0.4, 2.2, 0.9, -1.1, 3.4, 0.2, 1.7, -0.6, 2.8, 0.5, 1.1)
  const expected = [-1.1, -1.045, 0.29, 1, 3.235, 3.4].map((value) => expect.closeTo(value, 12))
  expect([0, 0.01, 0.3, 0.5, 0.975, 1].map((share) => quantile(values, share))).toEqual(expected)
})

it.each([1, 3, 1000])('selects what sorting would, among %i different values', (different) => {
  const random = new RandomStream(0, different)
  const values = Float64Array.from({ length: 129 }, () => random.below(different))
  values.toSorted().forEach((value, place) => expect(quantile(values.slice(), place / 128)).toBe(value))
})
