import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useScratch } from '@tests/support/scratch'
import { writeSafetensors } from '../../model/safetensors'
import { compareTransports, measureTransport } from './measures'
import { singularValues } from './singular-values'

const folder = useScratch().folder()
const { signal } = new AbortController()
const matrixOf = (width, entry) =>
  Float32Array.from({ length: width ** 2 }, (_, place) => entry(Math.floor(place / width), place % width))

test.each([1, 2, 5, 64])('the singular values of a triangle of ones, width %i, are the closed form', async (width) => {
  const found = await singularValues(
    matrixOf(width, (row, column) => Number(row >= column)),
    width,
    signal,
  )
  const expected = (place) => 1 / (2 * Math.sin(((2 * place + 1) * Math.PI) / (4 * width + 2)))
  expect(found).toEqual(Array.from({ length: width }, (_, place) => expect.closeTo(expected(place), 9)))
})

test('a matrix of rank one has one singular value', async () => {
  const found = await singularValues(
    matrixOf(6, () => 2),
    6,
    signal,
  )
  expect(found).toEqual([12, 0, 0, 0, 0, 0].map((value) => expect.closeTo(value, 9)))
})

test('distances and cosines count the identity that a tuned lens leaves unsaid', async () => {
  const square = (...values) => ({ shape: [2, 2], data: Float32Array.from(values) })
  const [jacobian, tuned] = [join(folder, 'jacobian'), join(folder, 'tuned')]
  await writeSafetensors(jacobian, { 'J.0': square(3, 2, 0, 1) })
  await writeSafetensors(tuned, { 'A.0': square(0, 1, 0, 0), 'b.0': { shape: [2], data: new Float32Array(2) } })
  const near = (figures) =>
    Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value, 9)]))

  expect((await measureTransport(jacobian)).layers).toEqual([
    near({ layer: 0, identityDistance: 2, norm: Math.sqrt(7), identityPart: 2 }),
  ])
  expect((await measureTransport(tuned)).layers).toMatchObject([
    near({ identityDistance: Math.SQRT1_2, identityPart: 1 }),
  ])
  expect(await compareTransports(jacobian, tuned)).toEqual([
    near({
      layer: 0,
      cosine: 6 / Math.sqrt(14 * 3),
      cosineWithoutIdentity: 2 / Math.sqrt(6),
      relativeDifference: Math.sqrt(5) / (Math.sqrt(29) / 2),
    }),
  ])
})
