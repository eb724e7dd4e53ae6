import normalCdf from '@stdlib/stats-base-dists-normal-cdf'
import { expect, it } from 'vitest'
import { RandomStream } from './stream'

it('draws normal numbers, far into both tails', () => {
  const count = 4_000_000
  const edges = Array.from({ length: 35 }, (_, index) => (index - 17) / 4)
  const found = Array(edges.length + 1).fill(0)
  for (const value of new RandomStream(0, 'normal').fillNormal(new Float32Array(count))) {
    found[Math.max(0, Math.min(edges.length, Math.floor(4 * value) + 18))]++
  }
  const below = [0, ...edges.map((edge) => normalCdf(edge, 0, 1)), 1]
  const expected = found.map((_, bin) => count * (below[bin + 1] - below[bin]))
  // The 99.9% point of chi-squared with 35 degrees of freedom.
  expect(found.reduce((sum, own, bin) => sum + (own - expected[bin]) ** 2 / expected[bin], 0)).toBeLessThan(66.6)
})
