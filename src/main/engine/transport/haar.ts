// A Haar-random orthogonal matrix is a product of reflections, Q = H₁ … H_d D (Stewart 1980), where H_k is the one
// that QR would make from a normal vector in the last d − k + 1 dimensions, and D undoes QR's choice of signs.
// Q is never formed. A block of reflections is I − Vᵀ T V, so applying it takes two matrix products.
import type { RandomStream } from '../../random/stream'
import { range } from '../tensor/shape'
import { constant, identity, type Tensor } from '../tensor/tensor'

const blockSize = 64

/** For each level, the upper-right quarters of the diagonal blocks of size 2, 4, 8, … */
const quarters = range(0, Math.log2(blockSize)).map((level) => {
  const inQuarter = (row: number, column: number) => (row >> level) % 2 === 0 && column >> level === (row >> level) + 1
  const mask = range(0, blockSize).flatMap((row) => range(0, blockSize).map((column) => Number(inQuarter(row, column))))
  return constant(mask, [blockSize, blockSize])
})

/** Each row has a squared length of 2, so that its reflection is I − v vᵀ. Rows of zeros fill the last block. */
function drawReflections(width: number, stream: RandomStream) {
  const blocks = Math.ceil(width / blockSize)
  const vectors = new Float32Array(blocks * blockSize * width)
  const signs = new Float32Array(width)
  for (let row = 0; row < width; row++) {
    const vector = stream.fillNormal(vectors.subarray(row * width + row, (row + 1) * width))
    let square = 0
    // Indexed, since an iterator takes longer than drawing the numbers.
    for (let index = 0; index < vector.length; index++) square += vector[index]! * vector[index]!
    const [length, first] = [Math.sqrt(square), vector[0]!]
    const sign = first < 0 ? -1 : 1
    signs[row] = -sign
    vector[0] = first + sign * length
    const scale = 1 / Math.sqrt(square + length * Math.abs(first))
    for (let index = 0; index < vector.length; index++) vector[index]! *= scale
  }
  return { vectors: constant(vectors, [blocks, blockSize, width]), signs: constant(signs, [width]) }
}

/** T = (I + the strict upper triangle of V Vᵀ)⁻¹, by joining the inverses of ever larger diagonal blocks. */
function couplings(vectors: Tensor): Tensor {
  const overlaps = vectors.matmul(vectors, { transposeRight: true })
  return quarters.reduce<Tensor>(
    (inverse, quarter) => inverse.sub(inverse.matmul(overlaps.mul(quarter)).matmul(inverse)),
    identity(blockSize),
  )
}

/** Every row times the same Haar-random orthogonal matrix. */
export function rotateRandomly(rows: Tensor, stream: RandomStream): Tensor {
  const { vectors, signs } = drawReflections(rows.extent(-1), stream)
  const coupled = couplings(vectors)
  const blockOf = (stack: Tensor, index: number) => stack.slice(-3, index, index + 1).reshape(blockSize, -1)
  const reflect = (current: Tensor, index: number) => {
    const own = blockOf(vectors, index)
    return current.sub(current.linear(own, { transposed: true }).linear(blockOf(coupled, index)).linear(own))
  }
  return range(0, vectors.extent(0)).reduce(reflect, rows).mul(signs)
}
