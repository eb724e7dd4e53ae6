// Reverse-mode rules. `g` is a batch of cotangents of `node`, `[batch, ...node.shape]`; a rule gives those of one input.
// Each rule does what it can on the forward values first, since they lack the batch axis and are so much smaller.
import type { Indices, Operation, OperationName, Pointwise } from './operation'
import { sameShape, type Shape } from './shape'
import { concat, constant, counting, scalar, type Tensor } from './tensor'

type Rule<Name extends OperationName> = (g: Tensor, node: Tensor, input: number, operation: Operation<Name>) => Tensor

const one = scalar(1)
const tanhGelu = { scale: Math.sqrt(2 / Math.PI), cubic: 0.044715 }

/** dy/dx for y = f(x). */
const slopes: Record<Pointwise, (x: Tensor, y: Tensor) => Tensor> = {
  exp: (_, y) => y,
  log: (x) => one.div(x),
  sqrt: (_, y) => scalar(0.5).div(y),
  tanh: (_, y) => one.sub(y.mul(y)),
  erf: (x) =>
    x
      .mul(x)
      .mul(-1)
      .apply('exp')
      .mul(2 / Math.sqrt(Math.PI)),
  sigmoid: (_, y) => y.mul(one.sub(y)),
  relu: (x) => one.sub(scalar(0).atLeast(x)),
  silu: (x, y) => x.apply('sigmoid').mul(one.sub(y)).add(y),
  gelu: (x) => {
    const density = x
      .mul(x)
      .mul(-0.5)
      .apply('exp')
      .div(Math.sqrt(2 * Math.PI))
    return x.mul(Math.SQRT1_2).apply('erf').add(1).mul(0.5).add(x.mul(density))
  },
  'gelu-tanh': (x) => {
    const cubic = x.mul(x).mul(tanhGelu.cubic)
    const tanh = cubic.add(1).mul(x).mul(tanhGelu.scale).apply('tanh')
    const inner = cubic.mul(3).add(1).mul(tanhGelu.scale)
    return one.sub(tanh.mul(tanh)).mul(inner).mul(x).add(tanh).add(1).mul(0.5)
  },
}

const batched = (g: Tensor, shape: Shape): number[] => [g.extent(0), ...shape]

/** Undo a broadcast from `input` to `spread`, by summing over the axes that it stretched. */
function sumTo(g: Tensor, spread: Shape, input: Tensor): Tensor {
  if (sameShape(spread, input.shape)) return g
  let sum = g.expand(batched(g, spread))
  for (let axis = -spread.length; axis < 0; axis++) if ((input.shape.at(axis) ?? 1) === 1) sum = sum.reduce('sum', axis)
  return sum.reshape(...batched(g, input.shape))
}

/** A gather run backwards as another gather, since scattering with sums is slow or missing on most devices. */
function gatherBack(g: Tensor, source: Shape, axis: number, { values }: Indices): Tensor {
  const extent = source.at(axis)!
  const uses = new Int32Array(extent)
  let most = 1
  for (const index of values) if (index >= 0) most = Math.max(most, ++uses[index]!)
  const takers = new Int32Array(extent * most).fill(-1)
  values.forEach((index, place) => {
    if (index >= 0) takers[index * most + --uses[index]!] = place
  })
  const flat = g.reshape(...batched(g, source.with(axis, values.length)))
  let taken = flat.gather(axis, { values: takers, shape: [extent, most] })
  if (takers.includes(-1)) {
    const used = Float32Array.from(takers, (place) => Number(place >= 0))
    taken = taken.mul(constant(used, [extent, most, ...Array<number>(-axis - 1).fill(1)]))
  }
  return taken.reduce('sum', axis).reshape(...batched(g, source))
}

const zeros = (shape: Shape): Tensor => scalar(0).expand(shape)
const flat: Rule<OperationName> = (g, node, input) => zeros(batched(g, node.inputs[input]!.shape))

export const gradientRules: { [Name in Exclude<OperationName, 'leaf' | 'scalar'>]: Rule<Name> } = {
  add: (g, node, input) => sumTo(g, node.shape, node.inputs[input]!),
  sub: (g, node, input) => sumTo(input === 0 ? g : g.mul(-1), node.shape, node.inputs[input]!),
  mul: (g, node, input) => sumTo(g.mul(node.inputs[1 - input]!), node.shape, node.inputs[input]!),
  div: (g, node, input) => {
    const slope = (input === 0 ? one : node.mul(-1)).div(node.inputs[1]!)
    return sumTo(g.mul(slope), node.shape, node.inputs[input]!)
  },
  atLeast: flat,
  topIndices: flat,
  pointwise: (g, node, _, { name }) => g.mul(slopes[name](node.inputs[0]!, node)),
  linear: (g, node, input, { transposed }) => {
    const [x, weight, bias] = node.inputs as [Tensor, Tensor, Tensor]
    if (input === 0) return g.linear(weight, { transposed: !transposed })
    if (input === 2) return sumTo(g, node.shape, bias)
    const outs = g.expand(batched(g, node.shape)).reshape(g.extent(0), -1, node.extent(-1))
    const ins = x.reshape(-1, x.extent(-1))
    return transposed ? outs.matmul(ins, { transposeLeft: true }) : ins.matmul(outs, { transposeLeft: true })
  },
  matmul: (g, node, input, { transposeLeft, transposeRight }) => {
    const [left, right] = node.inputs as [Tensor, Tensor]
    const toLeft = () =>
      transposeLeft
        ? right.matmul(g, { transposeLeft: transposeRight, transposeRight: true })
        : g.matmul(right, { transposeRight: !transposeRight })
    const toRight = () =>
      transposeRight
        ? g.matmul(left, { transposeLeft: true, transposeRight: transposeLeft })
        : left.matmul(g, { transposeLeft: !transposeLeft })
    const product = input === 0 ? toLeft() : toRight()
    return sumTo(product, product.shape.slice(1), node.inputs[input]!)
  },
  norm: (g, node, input, { kind, epsilon }) => {
    const [x, gain, bias] = node.inputs as [Tensor, Tensor, Tensor]
    if (input === 2) return sumTo(g, node.shape, bias)
    const centre = (values: Tensor) => (kind === 'layer' ? values.sub(values.reduce('mean')) : values)
    const centred = centre(x)
    const spread = centred.mul(centred).reduce('mean').add(epsilon).apply('sqrt')
    const unit = centred.div(spread)
    if (input === 1) return sumTo(g.mul(unit), node.shape, gain)
    const scaled = g.mul(gain.div(spread))
    return centre(scaled).sub(unit.mul(scaled.mul(unit).reduce('mean')))
  },
  softmax: (g, node) => g.sub(g.mul(node).reduce('sum')).mul(node),
  reduce: (g, node, _, { name, axis }) => {
    const x = node.inputs[0]!
    if (name !== 'max') return g.mul(constant([name === 'sum' ? 1 : 1 / x.extent(axis)], [1]))
    const winners = x.atLeast(node)
    return g.mul(winners.div(winners.reduce('sum', axis)))
  },
  reshape: (g, node) => g.reshape(...batched(g, node.inputs[0]!.shape)),
  expand: (g, node) => sumTo(g, node.shape, node.inputs[0]!),
  swapAxes: (g, _, __, { first, second }) => g.swapAxes(first, second),
  slice: (g, node, _, { axis, start, end }) => {
    const margin = (extent: number) => (extent === 0 ? [] : [zeros(g.shape.with(axis, extent))])
    return concat(axis, [...margin(start), g, ...margin(node.inputs[0]!.extent(axis) - end)])
  },
  concat: (g, node, input, { axis }) => {
    const start = node.inputs.slice(0, input).reduce((sum, part) => sum + part.extent(axis), 0)
    return g.slice(axis, start, start + node.inputs[input]!.extent(axis))
  },
  gather: (g, node, _, { axis, indices }) => gatherBack(g, node.inputs[0]!.shape, axis, indices),
  pick: (g, node, input, operation) => {
    if (input === 1) return flat(g, node, input, operation)
    const [x, indices] = node.inputs as [Tensor, Tensor]
    const columns = counting(x.extent(-1))
    const chosen = indices.reshape(...indices.shape, 1)
    const oneHot = chosen.atLeast(columns).mul(columns.atLeast(chosen))
    return g
      .reshape(...g.shape.toSpliced(-1, 0, 1))
      .matmul(oneHot)
      .reshape(...batched(g, x.shape))
  },
}

/** Rules that take a cotangent whose leading axes are not yet stretched, so that a product is not repeated along them. */
export function acceptsBroadcast(node: Tensor, g: Tensor): boolean {
  const rowwise: OperationName[] = ['add', 'sub', 'mul', 'div', 'pointwise', 'linear']
  return rowwise.includes(node.operation.op) && g.extent(-1) === node.extent(-1)
}
