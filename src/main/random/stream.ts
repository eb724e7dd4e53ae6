import { createCipheriv, createHash } from 'node:crypto'
import { density, heights, layers, steps, tailStart, widths } from './ziggurat'

const firstBlockBytes = 256
const largestBlockBytes = 2 ** 16
const zeros = new Uint8Array(largestBlockBytes)

/**
 * Seeded random numbers, the same on every machine: AES in counter mode, keyed by the seed and a name.
 * Streams with different names are independent, so a draw never depends on what else was drawn.
 */
export class RandomStream {
  private readonly cipher
  private words = new Int32Array(0)
  private next = 0

  constructor(seed: number, ...name: (string | number)[]) {
    const key = createHash('sha256')
      .update(JSON.stringify([seed, ...name]))
      .digest()
    this.cipher = createCipheriv('aes-256-ctr', key, Buffer.alloc(16))
  }

  private refill(): void {
    const bytes = Math.min(Math.max(2 * this.words.byteLength, firstBlockBytes), largestBlockBytes)
    this.words = new Int32Array(new Uint8Array(this.cipher.update(zeros.subarray(0, bytes))).buffer)
    this.next = 0
  }

  /** 32 random bits. */
  word(): number {
    if (this.next === this.words.length) this.refill()
    return this.words[this.next++]! >>> 0
  }

  /** Strictly between 0 and 1. */
  uniform(): number {
    return (this.word() + 0.5) / 2 ** 32
  }

  /** An integer from 0 to `count - 1`. */
  below(count: number): number {
    return Math.floor(this.uniform() * count)
  }

  sign(): 1 | -1 {
    return this.word() & 1 ? 1 : -1
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!
  }

  /** `count` different items, in random order. */
  sample<T>(items: readonly T[], count = items.length): T[] {
    const pool = [...items]
    for (let index = 0; index < count; index++) {
      const other = index + this.below(pool.length - index)
      ;[pool[index], pool[other]] = [pool[other]!, pool[index]!]
    }
    return pool.slice(0, count)
  }

  /** Fill with standard normal numbers. All but about 3% take one word and one product. */
  fillNormal<Values extends Float32Array | Float64Array>(values: Values): Values {
    for (let index = 0; index < values.length;) {
      if (this.next === this.words.length) this.refill()
      const word = this.words[this.next++]!
      // The layer and the place in it take separate bits.
      const layer = word & (layers - 1)
      const x = ((word >> 7) + 0.5) * steps[layer]!
      if (Math.abs(x) < widths[layer + 1]!) values[index++] = x
      else if (layer === 0) values[index++] = Math.sign(x) * this.normalTail()
      else if (heights[layer]! + this.uniform() * (heights[layer + 1]! - heights[layer]!) < density(x))
        values[index++] = x
    }
    return values
  }

  private normalTail(): number {
    for (;;) {
      const beyond = -Math.log(this.uniform()) / tailStart
      if (-2 * Math.log(this.uniform()) > beyond * beyond) return tailStart + beyond
    }
  }
}
