// Random maps that keep some property of a fitted one. A draw depends only on the seed, its number and the layer.
import { InputError } from '@shared/failure'
import type { RandomFamily } from '@shared/transports'
import { RandomStream } from '../../random/stream'
import { range } from '../tensor/shape'
import { constant, identity, type Tensor } from '../tensor/tensor'
import { rotateRandomly } from './haar'
import { applyMatrix, type Carry, type Transport } from './transport'

type Scramble = (states: Tensor, matrix: Tensor, stream: RandomStream) => Tensor

const sumOf = (matrix: Tensor) => matrix.reduce('sum').reduce('sum', -2)
const frobenius = (matrix: Tensor) => sumOf(matrix.mul(matrix)).apply('sqrt')
const signs = (count: number, stream: RandomStream) => new Float32Array(count).map(() => stream.sign())

function permuteRandomly(rows: Tensor, stream: RandomStream): Tensor {
  const width = rows.extent(-1)
  return rows.gather(-1, stream.sample(range(0, width))).mul(constant(signs(width, stream), [width]))
}

const spectrum: Scramble = (states, matrix, stream) =>
  rotateRandomly(applyMatrix(rotateRandomly(states, stream), matrix), stream)

const scrambles: Record<Exclude<RandomFamily, 'other-layer'>, Scramble> = {
  spectrum,
  gaussian: (states, matrix, stream) => {
    const noise = constant(stream.fillNormal(new Float32Array(matrix.size)), matrix.shape)
    return applyMatrix(states, noise).mul(frobenius(matrix).div(frobenius(noise)))
  },
  permutation: (states, matrix, stream) =>
    permuteRandomly(applyMatrix(permuteRandomly(states, stream), matrix), stream),
  sign: (states, matrix, stream) => applyMatrix(states, matrix.mul(constant(signs(matrix.size, stream), matrix.shape))),
  'keep-identity': (states, matrix, stream) => {
    const unit = identity(matrix.extent(-1))
    const alpha = sumOf(matrix.mul(unit)).div(matrix.extent(-1))
    return states.mul(alpha).add(spectrum(states, matrix.sub(unit.mul(alpha)), stream))
  },
}

/** A random order in which no layer keeps its place. */
function derange(layers: readonly number[], stream: RandomStream): Map<number, number> {
  if (layers.length < 2)
    throw new InputError('The other-layer family needs a transport with two layers or more. Choose another family.')
  for (;;) {
    const order = stream.sample(layers)
    if (order.every((other, index) => other !== layers[index]))
      return new Map(layers.map((layer, index) => [layer, order[index]!]))
  }
}

export function carryRandomly({ info, maps }: Transport, family: RandomFamily, seed: number, draw: number): Carry {
  const others = family === 'other-layer' ? derange(info.layers, new RandomStream(seed, family, draw)) : null
  return (layer, states) => {
    const { matrix, bias } = maps.get(layer)!
    const carried =
      family === 'other-layer'
        ? applyMatrix(states, maps.get(others!.get(layer)!)!.matrix)
        : scrambles[family](states, matrix, new RandomStream(seed, family, draw, layer))
    return bias ? carried.add(bias) : carried
  }
}
