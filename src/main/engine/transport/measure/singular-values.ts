// Golub and Kahan's method, in float64: reflections from both sides make the matrix bidiagonal (8d³/3 operations), and
// bisection finds the singular values of that. The eigenvalues of MᵀM from a float32 product would come sooner, but
// would lose every value below a thousandth of the largest.
import { setImmediate as nextTurn } from 'node:timers/promises'
import { dot } from './dot'

/** Turn `x` into the `v` whose reflection I − v vᵀ takes it onto its first axis. Returns its length. */
function toReflector(x: Float64Array): number {
  const length = Math.sqrt(dot(x, x))
  if (length === 0) return 0
  const scale = 1 / Math.sqrt(length * (length + Math.abs(x[0]!)))
  x[0]! += x[0]! < 0 ? -length : length
  for (let index = 0; index < x.length; index++) x[index]! *= scale
  return length
}

// These two take four rows at a time, which saves most of the loads. Rows of zeros pad the matrix for them.

/** uᵀ A, over the rows from `step` and the columns after it. */
function combineRows(a: Float64Array, width: number, step: number, u: Float64Array): Float64Array {
  const sums = new Float64Array(width)
  for (let row = step; row < width; row += 4) {
    const [u0, u1, u2, u3] = [u[row]!, u[row + 1]!, u[row + 2]!, u[row + 3]!]
    for (let column = step + 1, at = row * width + column; column < width; column++, at++) {
      sums[column]! += u0 * a[at]! + u1 * a[at + width]! + (u2 * a[at + 2 * width]! + u3 * a[at + 3 * width]!)
    }
  }
  return sums
}

/** A ← (A − u sumsᵀ)(I − v vᵀ), over the rows and columns after `step`. */
function reflect(a: Float64Array, width: number, step: number, u: Float64Array, sums: Float64Array, v: Float64Array) {
  const overlap = dot(sums, v)
  for (let row = step + 1; row < width; row += 4) {
    const [u0, u1, u2, u3] = [u[row]!, u[row + 1]!, u[row + 2]!, u[row + 3]!]
    let [w0, w1, w2, w3] = [-u0 * overlap, -u1 * overlap, -u2 * overlap, -u3 * overlap]
    for (let column = step + 1, at = row * width + column; column < width; column++, at++) {
      const own = v[column]!
      w0 += a[at]! * own
      w1 += a[at + width]! * own
      w2 += a[at + 2 * width]! * own
      w3 += a[at + 3 * width]! * own
    }
    for (let column = step + 1, at = row * width + column; column < width; column++, at++) {
      const sum = sums[column]!
      const own = v[column]!
      a[at]! -= u0 * sum + w0 * own
      a[at + width]! -= u1 * sum + w1 * own
      a[at + 2 * width]! -= u2 * sum + w2 * own
      a[at + 3 * width]! -= u3 * sum + w3 * own
    }
  }
}

/** The squares of the diagonal and of the line above it, interleaved. */
async function bidiagonalSquares(matrix: Float32Array, width: number, pause: () => Promise<void>) {
  const a = new Float64Array((width + 3) * width)
  a.set(matrix)
  const squares = new Float64Array(2 * width)
  for (let step = 0; step < width; step++) {
    const [u, v] = [new Float64Array(width + 3), new Float64Array(width)]
    for (let row = step; row < width; row++) u[row] = a[row * width + step]!
    squares[2 * step] = toReflector(u.subarray(step)) ** 2
    const sums = combineRows(a, width, step, u)
    for (let column = step + 1; column < width; column++)
      v[column] = a[step * width + column]! - u[step]! * sums[column]!
    squares[2 * step + 1] = toReflector(v.subarray(step + 1)) ** 2
    reflect(a, width, step, u, sums, v)
    await pause()
  }
  return squares.subarray(0, -1)
}

/**
 * For each bound, how many singular values lie below it, plus d. That is Sturm's count for the tridiagonal matrix that
 * has zeros on its diagonal and the bidiagonal's entries beside it, whose eigenvalues are ± the singular values.
 */
function countBelow(squares: Float64Array, bounds: Float64Array): Int32Array {
  const pivots = bounds.map((bound) => -bound)
  const counts = new Int32Array(bounds.length).fill(1)
  for (const square of squares) {
    for (let index = 0; index < bounds.length; index++) {
      const pivot = -bounds[index]! - square / pivots[index]! || -Number.MIN_VALUE
      pivots[index] = pivot
      counts[index]! += Number(pivot < 0)
    }
  }
  return counts
}

/** Each halves the error, which ends at 2⁻⁴⁰ of the Frobenius norm. */
const bisections = 40

/** Of a square matrix, largest first. Other calls get their turn meanwhile. */
export async function singularValues(matrix: Float32Array, width: number, signal: AbortSignal): Promise<number[]> {
  const pause = () => nextTurn(undefined, { signal })
  const squares = await bidiagonalSquares(matrix, width, pause)
  let values = new Float64Array(width)
  for (let round = 1, step = Math.sqrt(dot(matrix, matrix)) / 2; round <= bisections; round++, step /= 2) {
    const counts = countBelow(
      squares,
      values.map((value) => value + step),
    )
    values = values.map((value, place) => (counts[place]! < 2 * width - place ? value + step : value))
    await pause()
  }
  return [...values]
}
