// A resample is a whole-number weight for each unit: how often it was drawn, or the sign that it was given.
// A mean is then made of weighted sums, at 10,000 × units multiplications each.
import { RandomStream } from '../../random/stream'

export const resamples = 10_000
const blockResamples = 100
/** Enough for 6,700 units. Blocks past it are drawn again at each use, with the same result. */
const defaultKeptBytes = 2 ** 26

const draws = {
  bootstrap(weights: Int8Array, random: RandomStream) {
    for (let draw = 0; draw < weights.length; draw++) weights[random.below(weights.length)]!++
  },
  signs(weights: Int8Array, random: RandomStream) {
    for (let unit = 0; unit < weights.length; unit++) weights[unit] = random.sign()
  },
}

export class Weights {
  private readonly kept: Int8Array[] = []

  constructor(
    private readonly kind: keyof typeof draws,
    private readonly units: number,
    private readonly seed: number,
    private readonly keptBytes = defaultKeptBytes,
  ) {}

  /** `[resample][unit]` */
  private block(index: number): Int8Array {
    if (this.kept[index]) return this.kept[index]
    const { kind, units } = this
    const random = new RandomStream(this.seed, kind, index)
    const block = new Int8Array(blockResamples * units)
    for (let start = 0; start < block.length; start += units) draws[kind](block.subarray(start, start + units), random)
    if ((index + 1) * block.length <= this.keptBytes) this.kept[index] = block
    return block
  }

  /** Each resample's value of a statistic that is no weighted sum. */
  map(statistic: (weights: Int8Array) => number): Float64Array {
    const { units } = this
    const found = new Float64Array(resamples)
    for (let first = 0; first < resamples; first += blockResamples) {
      const block = this.block(first / blockResamples)
      for (let row = 0; row < blockResamples; row++) {
        found[first + row] = statistic(block.subarray(row * units, (row + 1) * units))
      }
    }
    return found
  }

  /** Each resample's weighted sum of the units' values. */
  sums(values: Float64Array, into = new Float64Array(resamples)): Float64Array<ArrayBuffer> {
    const { units } = this
    for (let first = 0; first < resamples; first += blockResamples) {
      const block = this.block(first / blockResamples)
      // Four resamples at a time, since one running sum would wait on each of its own additions.
      for (let row = 0; row < blockResamples; row += 4) {
        let a = 0
        let b = 0
        let c = 0
        let d = 0
        for (let unit = 0, at = row * units; unit < units; unit++, at++) {
          const value = values[unit]!
          a += value * block[at]!
          b += value * block[at + units]!
          c += value * block[at + 2 * units]!
          d += value * block[at + 3 * units]!
        }
        into[first + row] = a
        into[first + row + 1] = b
        into[first + row + 2] = c
        into[first + row + 3] = d
      }
    }
    return into
  }
}
