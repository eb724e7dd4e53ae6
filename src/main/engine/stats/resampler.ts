// 95% paired percentile bootstrap intervals and two-sided sign-flip tests, over templates or over prompts.
import type { Contrast, Estimate, Interval, Resampling } from '@shared/results'
import { expandedTail } from './expanded-tail'
import { median, flippedMedian, resampledMedian } from './median'
import { quantile } from './quantile'
import { resamples, Weights } from './weights'

const fewestTemplates = 10

export interface Ratio {
  /** Null where the denominator is zero. */
  value: number | null
  interval: Interval | null
  /** The denominator's interval spans zero. */
  unstable: boolean
}

const total = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0)

/** The observed signs count as one more flip, so that p is never zero. */
function shareAsFar(flipped: Float64Array, observed: number): number {
  let asFar = 1
  for (const value of flipped) if (Math.abs(value) >= observed) asFar++
  return asFar / (resamples + 1)
}

/** Every call uses the same resamples, so the figures of one run are paired. */
export class Resampler {
  readonly resampling: Resampling
  private readonly unitOf: number[]
  private readonly tail: number
  private readonly bootstrap: Weights
  private readonly signs: Weights
  private readonly scratch = new Float64Array(resamples)
  /** How many prompts each resample holds. Templates differ in size. */
  private sizes?: Float64Array
  /** The cells of a sweep share their denominator, so the last one is kept. */
  private denominator?: { sums: Float64Array; resampled: Float64Array; unstable: boolean }

  /** @param templates one for each prompt */
  constructor(templates: string[], seed: number) {
    if (templates.length === 0) throw new Error('There are no prompts to resample.')
    const units = new Map([...new Set(templates)].map((template, unit) => [template, unit]))
    const byTemplate = units.size >= fewestTemplates
    const count = byTemplate ? units.size : templates.length
    this.resampling = { unit: byTemplate ? 'templates' : 'prompts', count }
    this.unitOf = templates.map((template, prompt) => (byTemplate ? units.get(template)! : prompt))
    this.tail = expandedTail(count)
    this.bootstrap = new Weights('bootstrap', count, seed)
    this.signs = new Weights('signs', count, seed)
  }

  mean(values: ArrayLike<number>): Estimate {
    const sums = this.sumByUnit(values)
    const value = total(sums) / values.length
    this.sizes ??= this.resampledSizes()
    const [low, high] = this.interval(sums, this.sizes) ?? [null, null]
    return { value, low, high }
  }

  /** The mean of paired differences, and how often flipped signs give one at least as far from zero. */
  contrast(differences: ArrayLike<number>): Contrast {
    const sums = this.sumByUnit(differences)
    // A flip that ties with the observed sum must count, whichever way the two were rounded.
    const observed = Math.abs(total(sums)) - 1e-12 * total(sums.map(Math.abs))
    const p = shareAsFar(this.signs.sums(sums, this.scratch), observed)
    return { ...this.mean(differences), p }
  }

  /** The median of one series of values, or the mean of several series' medians. */
  median(...series: (readonly number[])[]): Estimate {
    for (const values of series) this.check(values)
    const value = series.reduce((sum, values) => sum + median(values), 0) / series.length
    if (this.resampling.count === 1) return { value, low: null, high: null }
    const statistics = series.map((values) => resampledMedian(values, this.unitOf))
    const resampled = this.bootstrap.map(
      (weights) => statistics.reduce((sum, statistic) => sum + statistic(weights), 0) / series.length,
    )
    return { value, low: quantile(resampled, this.tail), high: quantile(resampled, 1 - this.tail) }
  }

  /** Like `contrast`, with the median as the statistic of both the interval and the test. */
  medianContrast(differences: readonly number[]): Contrast {
    const estimate = this.median(differences)
    const flipped = this.signs.map(flippedMedian(differences, this.unitOf))
    return { ...estimate, p: shareAsFar(flipped, Math.abs(estimate.value) * (1 - 1e-12)) }
  }

  /** The ratio of two means. */
  ratio(numerators: ArrayLike<number>, denominators: ArrayLike<number>): Ratio {
    const above = this.sumByUnit(numerators)
    const below = this.sumByUnit(denominators)
    if (total(below) === 0) return { value: null, interval: null, unstable: true }
    if (!this.denominator?.sums.every((sum, unit) => sum === below[unit])) {
      const { low, high } = this.mean(denominators)
      const unstable = low !== null && high !== null && low <= 0 && high >= 0
      this.denominator = { sums: below, resampled: this.bootstrap.sums(below), unstable }
    }
    const { resampled, unstable } = this.denominator!
    return { value: total(above) / total(below), interval: this.interval(above, resampled), unstable }
  }

  private resampledSizes(): Float64Array {
    if (this.resampling.unit === 'prompts') return new Float64Array(resamples).fill(this.unitOf.length)
    return this.bootstrap.sums(this.sumByUnit(this.unitOf.map(() => 1)))
  }

  private check(values: ArrayLike<number>): void {
    if (values.length !== this.unitOf.length)
      throw new Error(`${values.length} values for ${this.unitOf.length} prompts.`)
    if (!Array.prototype.every.call(values, Number.isFinite)) throw new Error('A value to resample is not finite.')
  }

  private sumByUnit(values: ArrayLike<number>): Float64Array {
    this.check(values)
    const sums = new Float64Array(this.resampling.count)
    for (let prompt = 0; prompt < values.length; prompt++) sums[this.unitOf[prompt]!]! += values[prompt]!
    return sums
  }

  /** The interval of the resampled sums over `divisors`. A resample that would divide by zero has no say. */
  private interval(sums: Float64Array, divisors: Float64Array): Interval | null {
    if (this.resampling.count === 1) return null
    const resampled = this.bootstrap.sums(sums, this.scratch)
    let defined = 0
    for (let index = 0; index < resamples; index++) {
      if (divisors[index] !== 0) resampled[defined++] = resampled[index]! / divisors[index]!
    }
    const quotients = resampled.subarray(0, defined)
    return [quantile(quotients, this.tail), quantile(quotients, 1 - this.tail)]
  }
}
