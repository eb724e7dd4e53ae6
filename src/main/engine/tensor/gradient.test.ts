import { describe, expect, test } from 'vitest'
import { RandomStream } from '../../random/stream'
import { Device } from './device'
import { pullBack } from './gradient'
import { gradientRules } from './gradient-rules'
import { Runner } from './runner'
import { sizeOf } from './shape'
import { concat, constant, inOrder } from './tensor'

const positive = (x) => x.mul(x).add(0.5)
const activations = ['exp', 'tanh', 'erf', 'sigmoid', 'relu', 'silu', 'gelu', 'gelu-tanh']
const flags = [false, true]

// Each case: the shapes of the inputs, and a function of them.
const cases = {
  add: [[[3, 4], [4]], (a, b) => a.add(b)],
  sub: [
    [
      [3, 1],
      [2, 1, 4],
    ],
    (a, b) => a.sub(b),
  ],
  mul: [
    [
      [2, 3, 4],
      [3, 1],
    ],
    (a, b) => a.mul(b),
  ],
  'mul by itself': [[[3, 4]], (a) => a.mul(a)],
  div: [
    [
      [3, 4],
      [1, 4],
    ],
    (a, b) => a.div(positive(b)),
  ],
  atLeast: [
    [
      [3, 4],
      [3, 1],
    ],
    (a, b) => a.atLeast(b).mul(a),
  ],
  ...Object.fromEntries(activations.map((name) => [name, [[[3, 4]], (x) => x.apply(name)]])),
  log: [[[3, 4]], (x) => positive(x).apply('log')],
  sqrt: [[[3, 4]], (x) => positive(x).apply('sqrt')],
  linear: [[[2, 3, 4], [4, 5], [5]], (x, weight, bias) => x.linear(weight, { bias })],
  'linear, transposed': [
    [
      [3, 4],
      [5, 4],
    ],
    (x, weight) => x.linear(weight, { transposed: true }),
  ],
  ...Object.fromEntries(
    flags.flatMap((transposeLeft) =>
      flags.map((transposeRight) => [
        `matmul, transposed ${transposeLeft} and ${transposeRight}`,
        [
          [transposeLeft ? [2, 4, 3] : [2, 3, 4], transposeRight ? [5, 4] : [4, 5]],
          (a, b) => a.matmul(b, { transposeLeft, transposeRight }),
        ],
      ]),
    ),
  ),
  'layer norm': [[[3, 6], [6], [6]], (x, gain, bias) => x.norm({ kind: 'layer', epsilon: 0.1 }, gain, bias)],
  'rms norm': [[[2, 3, 6], [6]], (x, gain) => x.norm({ kind: 'rms', epsilon: 0.1 }, gain)],
  softmax: [[[2, 3, 4]], (x) => x.softmax()],
  sum: [[[2, 3, 4]], (x) => x.reduce('sum', -2)],
  mean: [[[3, 4]], (x) => x.reduce('mean')],
  'mean after a product': [
    [
      [3, 4],
      [4, 5],
    ],
    (x, weight) => x.linear(weight).reduce('mean'),
  ],
  max: [[[3, 4]], (x) => x.reduce('max')],
  reshape: [[[3, 4]], (x) => x.reshape(2, -1)],
  expand: [[[3, 1]], (x) => x.expand([2, 3, 4])],
  swapAxes: [[[2, 3, 4]], (x) => x.swapAxes(-1, -3)],
  slice: [[[5, 3]], (x) => x.slice(-2, 1, 3)],
  concat: [
    [
      [2, 3],
      [2, 1],
    ],
    (a, b) => concat(-1, [a, b, a, b, a, b, a, b, a]),
  ],
  'gather, a permutation': [[[4, 3]], (x) => x.gather(-2, { values: Int32Array.of(2, 0, 3, 1), shape: [2, 2] })],
  'gather, with repeats and gaps': [[[2, 5]], (x) => x.gather(-1, [3, 3, 0, 3, 1])],
  'pick the top': [[[3, 6]], (x) => x.pick(x.topIndices(2))],
}

test('the cases use every rule', () => {
  const zeros = (shape) => constant(new Float32Array(sizeOf(shape)), shape)
  const graphs = Object.values(cases).map(([shapes, build]) => build(...shapes.map(zeros)))
  const used = inOrder(graphs).map((node) => node.operation.op)
  expect(used).toEqual(expect.arrayContaining(Object.keys(gradientRules)))
})

describe.each(['cpu', 'webgpu'])('on %s, against finite differences', (name) => {
  const runner = new Runner(new Device(name, 2 ** 32))
  const cpu = new Runner(new Device('cpu', 2 ** 32))

  test.each(Object.entries(cases))('%s', async (title, [shapes, build]) => {
    const stream = new RandomStream(1, title)
    const random = (shape) => constant(stream.fillNormal(new Float32Array(sizeOf(shape))), shape)
    const inputs = shapes.map(random)
    const output = build(...inputs)
    // The second has extents of 1, as when one cotangent serves every position.
    const shared = output.shape.map((extent, axis) => (axis < output.shape.length - 1 ? 1 : extent))
    for (const cotangents of [random([2, ...output.shape]), random([2, ...shared])]) {
      const gradients = await runner.read(pullBack(output, cotangents, inputs))
      const objectives = async () => (await cpu.read([cotangents.mul(output).reshape(2, -1).reduce('sum')]))[0]
      for (const [which, input] of inputs.entries()) {
        expect(gradients[which]).toHaveLength(2 * input.size)
        for (const [index, value] of input.data.slice().entries()) {
          const step = 2 ** -8
          input.data[index] = value + step
          const above = await objectives()
          input.data[index] = value - step
          const below = await objectives()
          input.data[index] = value
          for (const row of [0, 1]) {
            const slope = (above[row] - below[row]) / (2 * step)
            const error = Math.abs(gradients[which][row * input.size + index] - slope)
            expect(error).toBeLessThan(1e-3 * Math.max(1, Math.abs(slope)))
          }
        }
      }
    }
  })
})
