import { describe, expect, it } from 'vitest'
import { randomFamilies } from '@shared/transports'
import { RandomStream } from '../../random/stream'
import { Device } from '../tensor/device'
import { Runner } from '../tensor/runner'
import { range } from '../tensor/shape'
import { constant, identity } from '../tensor/tensor'
import { rotateRandomly } from './haar'
import { carryRandomly } from './random-j'

const runner = new Runner(new Device('cpu', 8e9))
const sum = (values) => values.reduce((total, value) => total + value, 0)
const transpose = (matrix) => matrix[0].map((_, column) => matrix.map((row) => row[column]))
const dot = (left, right) => sum(left.map((value, index) => value * right[index]))
const gram = (matrix) => matrix.map((left) => matrix.map((right) => dot(left, right)))
const trace = (matrix) => sum(matrix.map((row, index) => row[index]))
const plusIdentity = (matrix, times) => matrix.map((row, index) => row.with(index, row[index] + times))
const distance = (left, right) =>
  Math.max(...left.map((row, i) => Math.max(...row.map((x, j) => Math.abs(x - right[i][j])))))
const sizes = (matrix) => matrix.map((row) => row.map(Math.abs))
const expectNear = (actual, expected, tolerance) =>
  expect(Math.abs(actual - expected), `${actual} for ${expected}`).toBeLessThan(tolerance)

async function rowsOf(tensor, on = runner) {
  const [[data], width] = [await on.read([tensor]), tensor.extent(-1)]
  return range(0, tensor.extent(0)).map((row) => [...data.subarray(row * width, (row + 1) * width)])
}

/** By one-sided Jacobi rotations, in float64. */
function singularValues(matrix) {
  const rows = [...matrix]
  for (let sweep = 0; sweep < 10; sweep++) {
    for (const i of rows.keys()) {
      for (let j = 0; j < i; j++) {
        const [a, b] = [rows[i], rows[j]]
        const angle = Math.atan((2 * dot(a, b)) / (dot(a, a) - dot(b, b))) / 2 || 0
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
        rows[i] = a.map((x, k) => cos * x + sin * b[k])
        rows[j] = a.map((x, k) => cos * b[k] - sin * x)
      }
    }
  }
  return [rows.map((row) => Math.hypot(...row)).sort((a, b) => b - a)]
}

describe('the rotations', () => {
  const rotation = (width, draw) => rowsOf(rotateRandomly(identity(width), new RandomStream(0, draw)))

  it.each([1, 2, 63, 64, 65, 150])('are orthogonal in %i dimensions', async (width) => {
    const zero = range(0, width).map(() => Array(width).fill(0))
    expect(distance(gram(await rotation(width, 0)), plusIdentity(zero, 1))).toBeLessThan(1e-5)
  })

  // By Archimedes' theorem, each coordinate of a uniform point on the sphere is uniform on [−1, 1].
  it('have uniform entries in three dimensions, and reflect half of the time', async () => {
    const count = 2000
    const drawn = []
    for (let draw = 0; draw < count; draw++) drawn.push(await rotation(3, draw))
    for (let entry = 0; entry < 9; entry++) {
      const sorted = drawn.map((matrix) => matrix.flat()[entry]).sort((a, b) => a - b)
      const gap = Math.max(...sorted.map((value, index) => Math.abs((value + 1) / 2 - (index + 0.5) / count)))
      // The Kolmogorov–Smirnov bound at 0.1%.
      expect(gap).toBeLessThan(1.95 / Math.sqrt(count))
    }
    const cross = (a, b) => range(0, 3).map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
    expectNear(sum(drawn.map(([a, b, c]) => dot(a, cross(b, c)))) / count, 0, 3.5 / Math.sqrt(count))
  })

  // Under the Haar measure tr Q has the moments of N(0, 1), and tr Q² those of N(1, 2) (Diaconis and Shahshahani).
  // Reflections without the sign correction give a trace near −0.8 √d.
  it('have the Haar moments across two blocks of reflections', async () => {
    const [count, width] = [1000, 70]
    const [first, second, corners] = [[], [], []]
    for (let draw = 0; draw < count; draw++) {
      const matrix = await rotation(width, draw)
      const columns = transpose(matrix)
      first.push(trace(matrix))
      second.push(sum(matrix.map((row, index) => dot(row, columns[index]))))
      corners.push([0, -1].flatMap((row) => [0, -1].map((column) => width * matrix.at(row).at(column) ** 2)))
    }
    const expectMean = (values, mean, deviation) =>
      expectNear(sum(values) / count, mean, (3.5 * deviation) / Math.sqrt(count))
    expectMean(first, 0, 1)
    expectMean(
      first.map((value) => value ** 2),
      1,
      Math.SQRT2,
    )
    expectMean(second, 1, Math.SQRT2)
    expectMean(
      second.map((value) => (value - 1) ** 2),
      2,
      2 * Math.SQRT2,
    )
    for (const corner of transpose(corners)) expectMean(corner, 1, Math.SQRT2)
  })
})

describe('a family', () => {
  const width = 70
  const noise = (...name) => new RandomStream(1, ...name).fillNormal(new Float32Array(width))
  const fitted = range(0, 4).map((layer) =>
    plusIdentity(
      range(0, width).map((row) => [...noise(layer, row)].map((value) => value / (4 + row))),
      0.7,
    ).map((row) => row.map(Math.fround)),
  )
  const transportOf = (matrices, bias) => ({
    info: { layers: [...matrices.keys()] },
    maps: new Map(matrices.map((matrix, layer) => [layer, { matrix: constant(matrix.flat(), [width, width]), bias }])),
  })
  const drawn = async (family, { layer = 1, seed = 0, draw = 0, matrices = fitted, on = runner } = {}) =>
    transpose(await rowsOf(carryRandomly(transportOf(matrices), family, seed, draw)(layer, identity(width)), on))
  const J = fitted[1]
  const spectrumGap = (left, right) => distance(singularValues(left), singularValues(right))
  const alpha = trace(J) / width

  it('spectrum keeps every singular value, and neither set of singular vectors', async () => {
    const R = await drawn('spectrum')
    expect(spectrumGap(R, J)).toBeLessThan(1e-5)
    expect(distance(gram(R), gram(J))).toBeGreaterThan(1)
    expect(distance(gram(transpose(R)), gram(transpose(J)))).toBeGreaterThan(0.3)
  })

  it('gaussian keeps the Frobenius norm alone, with normal entries', async () => {
    const R = await drawn('gaussian')
    const entries = R.flat()
    expectNear(Math.hypot(...entries), Math.hypot(...J.flat()), 1e-4)
    expect(spectrumGap(R, J)).toBeGreaterThan(0.3)
    expectNear((sum(entries.map((value) => value ** 4)) * entries.length) / dot(entries, entries) ** 2, 3, 0.25)
  })

  it("permutation keeps the singular values, and each row's and column's sizes", async () => {
    const R = await drawn('permutation')
    const lines = (matrix) =>
      sizes(matrix)
        .map((line) => line.sort().join())
        .sort()
    expect(spectrumGap(R, J)).toBeLessThan(1e-5)
    expect(lines(R)).toEqual(lines(J))
    expect(lines(transpose(R))).toEqual(lines(transpose(J)))
    expectNear(
      sum(
        R.flat()
          .filter((value) => Math.abs(value) > 0.55)
          .map(Math.sign),
      ),
      0,
      30,
    )
  })

  it("sign keeps each entry's size in place, and flips half", async () => {
    const [R, entries] = [await drawn('sign'), J.flat()]
    expect(sizes(R)).toEqual(sizes(J))
    expectNear(R.flat().filter((value, index) => value !== entries[index]).length / width ** 2, 0.5, 0.025)
  })

  it('keep-identity keeps the identity part, and the singular values of the rest', async () => {
    const R = await drawn('keep-identity')
    expect(spectrumGap(plusIdentity(R, -alpha), plusIdentity(J, -alpha))).toBeLessThan(1e-5)
    expectNear(trace(R) / width, alpha, 0.05)
    expect(distance(R, J)).toBeGreaterThan(0.3)
  })

  it.each(['spectrum', 'gaussian', 'permutation', 'sign'])('%s destroys the identity part', async (family) =>
    expectNear(trace(await drawn(family)) / width, 0, 0.4 * alpha),
  )

  it("other-layer uses each layer's map once, and never in its own place", async () => {
    const orders = new Set()
    for (let draw = 0; draw < 60; draw++) {
      const order = []
      for (const layer of fitted.keys()) {
        const R = await drawn('other-layer', { layer, draw })
        order.push(fitted.findIndex((matrix) => distance(matrix, R) === 0))
      }
      orders.add(order.join(''))
    }
    expect([...orders].sort()).toEqual(['1032', '1230', '1302', '2031', '2301', '2310', '3012', '3201', '3210'])
    await expect(drawn('other-layer', { layer: 0, matrices: [J] })).rejects.toThrow(/two layers or more/)
  })

  describe.each(Object.keys(randomFamilies))('%s', (family) => {
    it("is one linear map for all prompts, plus a tuned lens's own bias", async () => {
      const [state, bias] = [[...noise('state')], noise('bias')]
      const carry = carryRandomly(transportOf(fitted, constant(bias, [width])), family, 0, 0)
      const expected = (await drawn(family)).map((row, index) => dot(row, state) + bias[index])
      expect(distance(await rowsOf(carry(1, constant(state, [1, width]))), [expected])).toBeLessThan(1e-4)
    })

    it('is the same on WebGPU', async () => {
      const on = new Runner(new Device('webgpu', 8e9))
      expect(distance(await drawn(family, { on }), await drawn(family))).toBeLessThan(1e-4)
    })

    if (family === 'other-layer') return
    it('differs by seed, by draw and by layer', async () => {
      const matrices = [J, J]
      const first = await drawn(family, { matrices })
      for (const change of [{ seed: 1 }, { draw: 1 }, { layer: 0 }]) {
        expect(distance(await drawn(family, { matrices, ...change }), first)).toBeGreaterThan(0.1)
      }
    })
  })
})
