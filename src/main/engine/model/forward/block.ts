// The one transformer block. Every family, lens, patch and gradient goes through it.
import { concat, type Tensor } from '../../tensor/tensor'
import type { Model } from '../model'
import type { Linear, Norm } from '../weights'
import type { Batch, Queries, Row } from './batch'
import { rotate } from './rotary'

/** A block's named values, with one row for each token. */
export interface Sites {
  /** The stream entering the block. */
  residual: Tensor
  /** `[rows, keyValueHeads, headSize]`, as attention reads them: after any norm and rotation. */
  key: Tensor
  value: Tensor
  /** `[rows, heads, headSize]`, before the output projection. */
  z: Tensor
  /** The stream after attention. */
  mid: Tensor
  /** What the MLP adds to the stream. */
  mlp: Tensor
  /** The stream leaving the block. */
  output: Tensor
}

export type EditableSite = 'residual' | 'z' | 'mlp'
/** Gives what to use in a value's place. Graphs are lazy, so a value that is replaced whole is never computed. */
export type Edit = (site: EditableSite, value: Tensor, layer: number, rows: readonly Row[]) => Tensor

export interface BlockOptions {
  queries?: Queries
  /** Keys and values for the positions that the batch does not compute. */
  cache?: Pick<Sites, 'key' | 'value'>
  edit?: Edit
}

const project = (x: Tensor, { weight, layout, bias }: Linear) =>
  x.linear(weight, { transposed: layout === 'out-in', bias })

export function normalise({ architecture }: Model, x: Tensor, norm: Norm | undefined): Tensor {
  return norm ? x.norm(architecture.norm, norm.gain, norm.bias) : x
}

export function softcap(x: Tensor, cap: number | null): Tensor {
  return cap === null ? x : x.div(cap).apply('tanh').mul(cap)
}

function attend(model: Model, layer: number, x: Tensor, batch: Batch, { queries = batch.all, cache }: BlockOptions) {
  const { headSize, attention, attentionSoftcap } = model.architecture
  const { scale, window, rotary } = attention[layer]!
  const weights = model.weights.blocks[layer]!
  const toHeads = (rows: Tensor, linear: Linear, norm?: Norm) =>
    normalise(model, project(rows, linear).reshape(rows.extent(0), -1, headSize), norm)
  const withCache = (site: 'key' | 'value', live: Tensor) =>
    (batch.readsCache ? concat(-3, [live, cache![site]]) : live).reshape(-1, headSize).gather(-2, batch.keys)

  const normed = normalise(model, x, weights.attentionNorm)
  const query = rotate(toHeads(queries.select(normed), weights.query, weights.queryNorm), rotary, queries.rows)
  const key = rotate(toHeads(normed, weights.key, weights.keyNorm), rotary, batch.all.rows)
  const value = toHeads(normed, weights.value)

  const spread = query.mul(scale).reshape(-1, headSize).gather(-2, queries.spread)
  const scores = softcap(spread.matmul(withCache('key', key), { transposeRight: true }), attentionSoftcap)
  const pattern = scores.add(queries.mask(window)).softmax()
  const z = pattern.matmul(withCache('value', value)).reshape(-1, headSize).gather(-2, queries.collect)
  return { key, value, z }
}

/** What the MLP adds to the stream. It treats each row alone. */
export function feedForward(model: Model, layer: number, x: Tensor): Tensor {
  const { mlpNorm, gate, up, down, mlpOutNorm } = model.weights.blocks[layer]!
  const normed = normalise(model, x, mlpNorm)
  const activated = project(normed, gate ?? up).apply(model.architecture.activation)
  return normalise(model, project(gate ? activated.mul(project(normed, up)) : activated, down), mlpOutNorm)
}

export function block(model: Model, layer: number, input: Tensor, batch: Batch, options: BlockOptions = {}): Sites {
  const { queries = batch.all, edit = (_, value) => value } = options
  const { attentionOut, attentionOutNorm } = model.weights.blocks[layer]!

  const residual = edit('residual', input, layer, batch.all.rows)
  const attended = attend(model, layer, residual, batch, options)
  const z = edit('z', attended.z, layer, queries.rows)
  const stream = queries.select(residual)
  const mid = stream.add(normalise(model, project(z.reshape(z.extent(0), -1), attentionOut), attentionOutNorm))
  const mlp = edit('mlp', feedForward(model, layer, model.architecture.parallel ? stream : mid), layer, queries.rows)
  return { ...attended, residual, z, mid, mlp, output: mid.add(mlp) }
}
