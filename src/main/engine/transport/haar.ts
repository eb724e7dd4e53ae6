// A Haar-random orthogonal matrix is a product of reflections, Q = H₁ … H_d D (Stewart 1980), where H_k is the one
// that QR would make from a normal vector in the last d − k + 1 dimensions, and D undoes QR's choice of signs.
// Q is never formed. A block of reflections is I − Vᵀ T V, so applying it takes two matrix products.
import type { RandomStream } from '../../random/stream'
import { range } from '../tensor/shape'
import { concat, constant, identity, type Tensor } from '../tensor/tensor'

const blockSize = 64

/** For each level, the upper-right quarters of the diagonal blocks of size 2, 4, 8, … */
const quarters = range(0, Math.log2(blockSize)).map((level) => {
  const inQuarter = (row: number, column: number) => (row >> level) % 2 === 0 && column >> level === (row >> level) + 1
  const mask = range(0, blockSize).flatMap((row) => range(0, blockSize).map((column) => Number(inQuarter(row, column))))
  return constant(mask, [blockSize, blockSize])
})

/**
 * A block's vectors are zero before its first dimension, so they leave those out. Rows of zeros fill the last block.
 * The reflection of a vector v with the factor τ is I − τ v vᵀ.
 */
function drawReflections(width: number, stream: RandomStream) {
  const starts = range(0, Math.ceil(width / blockSize)).map((block) => block * blockSize)
  const factors = new Float32Array(starts.length * blockSize)
  const signs = new Float32Array(width)
  const blocks = starts.map((start) => {
    const span = width - start
    const vectors = new Float32Array(blockSize * span)
    for (let row = 0; row < Math.min(blockSize, span); row++) {
      const vector = stream.fillNormal(vectors.subarray(row * span + row, (row + 1) * span))
      let square = 0
      // Indexed, since an iterator takes longer than drawing the numbers.
      for (let index = 0; index < vector.length; index++) square += vector[index]! * vector[index]!
      const [length, first] = [Math.sqrt(square), vector[0]!]
      const sign = first < 0 ? -1 : 1
      signs[start + row] = -sign
      vector[0] = first + sign * length
      factors[start + row] = 1 / (square + length * Math.abs(first))
    }
    return constant(vectors, [blockSize, span])
  })
  return { blocks, factors: constant(factors, [blocks.length, 1, blockSize]), signs: constant(signs, [width]) }
}

/** T = (diag(1/τ) + the strict upper triangle of V Vᵀ)⁻¹, by joining the inverses of ever larger diagonal blocks. */
function couplings(blocks: readonly Tensor[], factors: Tensor): Tensor {
  const own = blocks.map((vectors) => vectors.linear(vectors, { transposed: true }))
  const overlaps = concat(-2, own).reshape(-1, blockSize, blockSize)
  return quarters.reduce(
    (inverse, quarter) => inverse.sub(inverse.matmul(overlaps.mul(quarter)).matmul(inverse)),
    factors.mul(identity(blockSize)),
  )
}

/** Every row times the same Haar-random orthogonal matrix. */
export function rotateRandomly(rows: Tensor, stream: RandomStream): Tensor {
  const { blocks, factors, signs } = drawReflections(rows.extent(-1), stream)
  const coupled = couplings(blocks, factors).reshape(-1, blockSize)
  const finished: Tensor[] = []
  const last = blocks.reduce<Tensor>((before, vectors, index) => {
    // No later block touches the leading columns.
    if (index > 0) finished.push(before.slice(-1, 0, blockSize))
    const rest = before.slice(-1, index > 0 ? blockSize : 0, before.extent(-1))
    const coupling = coupled.slice(-2, index * blockSize, (index + 1) * blockSize)
    return rest.sub(rest.linear(vectors, { transposed: true }).linear(coupling).linear(vectors))
  }, rows)
  return concat(-1, [...finished, last]).mul(signs)
}
