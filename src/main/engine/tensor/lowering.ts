// Each operation as ONNX nodes. Shapes and indices are inputs, not constants, so one session serves every size.
import type { Operation, OperationName, Pointwise } from './operation'
import type { Program } from './program'
import { range, sizeOf } from './shape'
import type { Tensor } from './tensor'

type Lowering<Name extends OperationName> = (
  program: Program,
  inputs: [string, string, ...string[]],
  node: Tensor,
  operation: Operation<Name>,
) => string

const [float32, int32] = [1, 6]
/** A WebGPU shader may bind as few as eight buffers. */
const widestConcat = 7

const plain =
  (type: string): Lowering<OperationName> =>
  (program, inputs) =>
    program.node(type, inputs)

const pointwise: Record<Pointwise, (program: Program, x: string) => string> = {
  exp: (program, x) => program.node('Exp', [x]),
  log: (program, x) => program.node('Log', [x]),
  sqrt: (program, x) => program.node('Sqrt', [x]),
  tanh: (program, x) => program.node('Tanh', [x]),
  erf: (program, x) => program.node('Erf', [x]),
  sigmoid: (program, x) => program.node('Sigmoid', [x]),
  relu: (program, x) => program.node('Relu', [x]),
  silu: (program, x) => program.node('Mul', [x, program.node('Sigmoid', [x])]),
  gelu: (program, x) => program.node('Gelu', [x]),
  'gelu-tanh': (program, x) => program.node('Gelu', [x], { approximate: 'tanh' }),
}

function swap(program: Program, x: string, rank: number, first: number, second: number): string {
  const perm = range(0, rank)
    .with(first, rank + second)
    .with(second, rank + first)
  return program.node('Transpose', [x], { perm })
}

function join(program: Program, parts: string[], axis: number): string {
  if (parts.length <= widestConcat || program.onCpu) return program.node('Concat', parts, { axis })
  return join(program, [...parts.slice(0, -widestConcat), join(program, parts.slice(-widestConcat), axis)], axis)
}

export const lowerings: { [Name in Exclude<OperationName, 'leaf'>]: Lowering<Name> } = {
  scalar: (program, _, __, { value }) => program.scalar(value),
  add: plain('Add'),
  sub: plain('Sub'),
  mul: plain('Mul'),
  div: plain('Div'),
  softmax: plain('Softmax'),
  atLeast: (program, inputs) => program.node('Cast', [program.node('GreaterOrEqual', inputs)], { to: float32 }),
  pointwise: (program, [x], _, { name }) => pointwise[name](program, x),
  linear: (program, [x, ...weights], node, { transposed }) => {
    const gemm = (rows: string) => program.node('Gemm', [rows, ...weights], { transB: Number(transposed) })
    if (node.shape.length === 2) return gemm(x)
    const rows = program.sizes([sizeOf(node.shape.slice(0, -1)), node.inputs[0]!.extent(-1)])
    return program.node('Reshape', [gemm(program.node('Reshape', [x, rows])), program.sizes(node.shape)])
  },
  matmul: (program, inputs, node, { transposeLeft, transposeRight }) => {
    const [transA, transB] = [Number(transposeLeft), Number(transposeRight)]
    if (program.onCpu) return program.node('com.microsoft.FusedMatMul', inputs, { transA, transB })
    const upright = (side: 0 | 1, transposed: boolean) =>
      transposed ? swap(program, inputs[side], node.inputs[side]!.shape.length, -1, -2) : inputs[side]
    return program.node('MatMul', [upright(0, transposeLeft), upright(1, transposeRight)])
  },
  norm: (program, [x, gain, ...bias], _, { kind, epsilon }) => {
    const settings = { axis: -1, epsilon: { float: epsilon } }
    if (kind === 'rms') {
      const normed = program.node('SimplifiedLayerNormalization', [x, gain], settings)
      return bias.length > 0 ? program.node('Add', [normed, ...bias]) : normed
    }
    // WebGPU takes the variance as E[x²] − E[x]², which loses its digits under a large mean.
    const centred = program.onCpu ? x : program.node('Sub', [x, program.node('ReduceMean', [x, program.axis(-1)])])
    return program.node('LayerNormalization', [centred, gain, ...bias], settings)
  },
  reduce: (program, [x], node, { name, axis }) => {
    const type = { sum: 'ReduceSum', mean: 'ReduceMean', max: 'ReduceMax' }[name]
    return program.node(type, [x, program.axis(node.shape.length + axis)])
  },
  reshape: (program, [x], node) => program.node('Reshape', [x, program.sizes(node.shape)]),
  expand: (program, [x], node) => program.node('Expand', [x, program.sizes(node.shape)]),
  swapAxes: (program, [x], node, { first, second }) => swap(program, x, node.shape.length, first, second),
  slice: (program, [x], node, { axis, start, end }) =>
    program.node('Slice', [x, program.sizes([start]), program.sizes([end]), program.axis(node.shape.length + axis)]),
  concat: (program, parts, _, { axis }) => join(program, parts, axis),
  gather: (program, [x], _, { axis, indices }) => program.node('Gather', [x, program.indices(indices)], { axis }),
  topIndices: (program, [x, counting], _, { count }) => {
    const [, indices] = program.nodeWithOutputs(2, 'TopK', [x, program.sizes([count])], { axis: -1 })
    // WebGPU cannot cast from int64, but it can index with it.
    return program.node('Gather', [counting, indices!])
  },
  pick: (program, [x, indices]) =>
    program.node('GatherElements', [x, program.node('Cast', [indices], { to: int32 })], { axis: -1 }),
}
