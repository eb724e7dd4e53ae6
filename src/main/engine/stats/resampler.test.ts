import { describe, expect, it } from 'vitest'
import { RandomStream } from '../../random/stream'
import { expandedTail } from './expanded-tail'
import { Resampler } from './resampler'

const overPrompts = (count, seed = 0) => new Resampler(Array(count).fill(''), seed)
const expectNear = (actual, expected, tolerance) => expect(Math.abs(actual - expected)).toBeLessThan(tolerance)
const x = [1.3, -0.4, 2.2, 0.9, -1.1, 3.4, 0.2, 1.7, -0.6, 2.8, 0.5, 1.1]
const y = [2.1, 1.4, 3.3, 1.9, 0.8, 4.1, 1.2, 2.6, 1.5, 3.9, 2.2, 1.7]

// From SciPy 1.18: `bootstrap` with a million resamples at the expanded level, and an exact `permutation_test`.
// The tolerances are about three standard errors of 10,000 resamples.
describe('against SciPy', () => {
  it.each([
    [3, 6.834137311941282e-8],
    [5, 0.0009541005518824907],
    [10, 0.008550639024406366],
    [100, 0.023064387207087644],
    [5000, 0.024960824581785595],
  ])('the tail for %i units', (units, tail) => expect(expandedTail(units) / tail).toBeCloseTo(1, 8))

  it('a contrast over prompts', () => {
    const { value, low, high, p } = overPrompts(12).contrast(x)
    expect(value).toBeCloseTo(1, 12)
    expectNear(low, 0.15, 0.04)
    expectNear(high, 1.8833, 0.04)
    expectNear(p, 0.03027, 0.005)
  })

  it('a contrast over templates of unequal size, in which every prompt weighs the same', () => {
    const rows = x.flatMap((value, unit) => Array((unit % 4) + 1).fill({ value, template: `t${unit}` }))
    const resampler = new Resampler(
      rows.map(({ template }) => template),
      0,
    )
    const { value, low, high, p } = resampler.contrast(rows.map((row) => row.value))
    expect(resampler.resampling).toEqual({ unit: 'templates', count: 12 })
    expect(value).toBeCloseTo(34.7 / 30, 12)
    expectNear(low, 0.4552, 0.04)
    expectNear(high, 1.86, 0.04)
    expectNear(p, 0.01221, 0.0035)
  })

  it('a ratio', () => {
    const { value, interval, unstable } = overPrompts(12).ratio(x, y)
    expect(value).toBeCloseTo(12 / 26.7, 12)
    expectNear(interval[0], 0.0891, 0.02)
    expectNear(interval[1], 0.6567, 0.01)
    expect(unstable).toBe(false)
  })
})

describe('closed forms', () => {
  it.each([
    [9, { unit: 'prompts', count: 30 }],
    [10, { unit: 'templates', count: 10 }],
  ])('with %i templates it resamples %j', (templates, resampling) => {
    const names = Array.from({ length: 30 }, (_, index) => `t${index % templates}`)
    expect(new Resampler(names, 0).resampling).toEqual(resampling)
  })

  it('one unit has no interval', () => {
    expect(overPrompts(1).contrast([2])).toEqual({ value: 2, low: null, high: null, p: 1 })
    expect(overPrompts(1).ratio([1], [2])).toEqual({ value: 0.5, interval: null, unstable: false })
  })

  it('two units span their range', () => expect(overPrompts(2).mean([1, 3])).toEqual({ value: 2, low: 1, high: 3 }))

  it('ties count in p, and p is never zero', () => {
    expectNear(overPrompts(4).contrast([0.1, 0.2, 0.3, -0.3]).p, 12 / 16, 0.015)
    expect(overPrompts(4).contrast([0, 0, 0, 0]).p).toBe(1)
    expect(overPrompts(60).contrast(Array(60).fill(-1)).p).toBe(1 / 10_001)
  })

  it('pairs numerator and denominator', () => {
    expect(
      overPrompts(12).ratio(
        y.map((value) => 2 * value),
        y,
      ).interval,
    ).toEqual([2, 2])
  })

  it('a ratio over zero is null, and one over what may be zero is unstable', () => {
    const resampler = overPrompts(4)
    expect(resampler.ratio([1, 1, 1, 1], [1, -1, 2, -2])).toEqual({ value: null, interval: null, unstable: true })
    const { value, interval, unstable } = resampler.ratio([1, 1, 1, 1], [1, -1, 1, 1])
    expect({ value, unstable }).toEqual({ value: 2, unstable: true })
    expect(interval.every(Number.isFinite)).toBe(true)
    expect(resampler.ratio([1, 1, 1, 1], [-2, -2, -2, -2])).toEqual({
      value: -0.5,
      interval: [-0.5, -0.5],
      unstable: false,
    })
  })

  it('depends on the seed, and not on earlier calls', () => {
    const used = overPrompts(12)
    used.contrast(y)
    used.ratio(y, x)
    expect(used.ratio(x, y)).toEqual(overPrompts(12).ratio(x, y))
    expect(overPrompts(12, 1).ratio(x, y)).not.toEqual(used.ratio(x, y))
  })

  it('refuses values that are not finite, or not one a prompt', () => {
    expect(() => overPrompts(2).mean([1, NaN])).toThrow('not finite')
    expect(() => overPrompts(2).mean([1])).toThrow('1 values for 2 prompts')
  })
})

// With 2,000 trials a rate near 5% has a standard error of half a point.
describe.each([
  { name: 'ten prompts', templates: 1, rows: 10, clustering: 0 },
  { name: 'ten clustered templates', templates: 10, rows: 5, clustering: 2 },
  { name: 'thirty clustered templates', templates: 30, rows: 2, clustering: 1 },
])('simulated noise on $name', ({ name, templates, rows, clustering }) => {
  it('is covered 95% of the time, and significant 5% of it', () => {
    const trials = 2000
    const random = new RandomStream(0, name)
    const units = Array.from({ length: templates * rows }, (_, index) => index % templates)
    const resampler = new Resampler(units.map(String), 0)
    const counts = { mean: 0, ratio: 0, significant: 0 }
    for (let trial = 0; trial < trials; trial++) {
      const effects = random.fillNormal(new Float64Array(templates))
      const noise = random
        .fillNormal(new Float64Array(units.length))
        .map((own, row) => own + clustering * effects[units[row]])
      const { low, high, p } = resampler.contrast(noise)
      const below = noise.map(() => 3 + random.uniform())
      const { interval } = resampler.ratio(
        below.map((value, row) => 0.8 * value + noise[row]),
        below,
      )
      counts.mean += Number(low <= 0 && high >= 0)
      counts.ratio += Number(interval[0] <= 0.8 && interval[1] >= 0.8)
      counts.significant += Number(p <= 0.05)
    }
    expectNear(counts.mean / trials, 0.95, 0.015)
    expectNear(counts.ratio / trials, 0.95, 0.015)
    expectNear(counts.significant / trials, 0.05, 0.015)
  })
})
