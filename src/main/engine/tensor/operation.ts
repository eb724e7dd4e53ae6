import type { Shape } from './shape'

/** Indices known when the graph is built. In a gather, -1 marks padding: any value will do, and it has no gradient. */
export interface Indices {
  values: Int32Array
  shape: Shape
}

export type Pointwise = 'exp' | 'log' | 'sqrt' | 'tanh' | 'erf' | 'sigmoid' | 'relu' | 'silu' | 'gelu' | 'gelu-tanh'
export type NormKind = 'layer' | 'rms'

/**
 * Every operation, with its settings. `lowering.ts` and `gradient-rules.ts` each need an entry for each to compile.
 * Axes count from the end, so that the same axis serves a gradient, which has one more in front.
 */
export interface Operations {
  /** Data on the host, or held by a device. */
  leaf: object
  scalar: { value: number }
  add: object
  sub: object
  mul: object
  div: object
  /** 1 where the first input is at least the second, else 0. */
  atLeast: object
  pointwise: { name: Pointwise }
  /** Inputs: `x`, a 2-D weight, and perhaps a bias. `transposed` is a weight stored `[out, in]`. */
  linear: { transposed: boolean }
  matmul: { transposeLeft: boolean; transposeRight: boolean }
  /** Over the last axis, like `softmax`. Inputs: `x`, a gain, and perhaps a bias. */
  norm: { kind: NormKind; epsilon: number }
  softmax: object
  reduce: { name: 'sum' | 'mean' | 'max'; axis: number }
  reshape: object
  expand: object
  swapAxes: { first: number; second: number }
  slice: { axis: number; start: number; end: number }
  concat: { axis: number }
  gather: { axis: number; indices: Indices }
  /** The indices of the largest values on the last axis, best first. The second input counts 0, 1, 2, … */
  topIndices: { count: number }
  /** For each row, the values at that row's own indices, which the second input holds. */
  pick: object
}

export type OperationName = keyof Operations
export type Operation<Name extends OperationName = OperationName> = { [N in Name]: { op: N } & Operations[N] }[Name]
