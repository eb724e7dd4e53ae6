// The mean of sequences' Jacobians, and for each layer their scatter about it,  S = Σ ‖Jᵢ − J‖².
//
// With s² = S / (n − 1), the means A and B of halves of n₁ and n₂ sequences have, averaged over every way of halving,
//   A·B = ‖J‖² − s²/n      ‖A‖² = A·B + s²/n₁      ‖A − B‖² = s² (1/n₁ + 1/n₂).
// So the halves are never held, their agreement does not depend on the order of the sequences, and a finished file has
// all that is needed to extend or merge it.
import type { HalvesAgreement } from '@shared/transports'
import { range } from '../../tensor/shape'
import { dot } from '../measure/dot'
import type { Maps, StoredTransport } from '../stored'

const halfSizes = (count: number) => [Math.ceil(count / 2), Math.floor(count / 2)] as const

export class JacobianMean {
  count = 0
  private readonly means: Float32Array[]
  private readonly scatters: number[]

  constructor(
    layers: number,
    private readonly width: number,
  ) {
    this.means = range(0, layers).map(() => new Float32Array(width ** 2))
    this.scatters = range(0, layers).map(() => 0)
  }

  /** Take in rows of the mean of `weight` more sequences (Chan's update). Raise `count` once all rows are in. */
  addRows(layer: number, firstRow: number, rows: Float32Array, weight = 1): void {
    const mean = this.means[layer]!.subarray(firstRow * this.width)
    const share = weight / (this.count + weight)
    let square = 0
    for (let index = 0; index < rows.length; index++) {
      const step = rows[index]! - mean[index]!
      mean[index]! += share * step
      square += step * step
    }
    this.scatters[layer]! += this.count * share * square
  }

  addFit({ maps, info }: StoredTransport): void {
    const { sequences, halves } = info.fit!
    if (sequences === 0) return
    const [first, second] = halfSizes(sequences)
    for (const [layer, { matrix }] of maps) {
      this.addRows(layer, 0, matrix, sequences)
      const difference = (halves?.[layer]?.relativeDifference ?? 0) ** 2 * dot(matrix, matrix)
      this.scatters[layer]! += ((sequences - 1) * difference) / (1 / first + 1 / second)
    }
    this.count += sequences
  }

  halves(): HalvesAgreement[] | null {
    if (this.count < 2) return null
    const [first, second] = halfSizes(this.count)
    return this.means.map((mean, layer) => {
      const [square, variance] = [dot(mean, mean), this.scatters[layer]! / (this.count - 1)]
      const product = square - variance / this.count
      return {
        layer,
        cosine: product / Math.sqrt((product + variance / first) * (product + variance / second)),
        relativeDifference: Math.sqrt((variance * (1 / first + 1 / second)) / square),
      }
    })
  }

  get maps(): Maps {
    return {
      kind: 'jacobian',
      width: this.width,
      maps: new Map(this.means.map((matrix, layer) => [layer, { matrix }])),
    }
  }
}
