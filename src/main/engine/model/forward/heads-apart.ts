// Attention with its heads taken apart: each reads inputs of its own, and what each writes is kept by itself.
import type { Tensor } from '../../tensor/tensor'
import type { Model } from '../model'
import { attend, groupOf, type Slot } from './attention'
import type { Batch } from './batch'
import { normaliseParts, project } from './layers'
import type { BlockOptions } from './sites'

/** Some heads along an axis. Taking all of them copies nothing. */
export function someHeads(values: Tensor, axis: number, heads: readonly number[]): Tensor {
  const all = heads.length === values.extent(axis) && heads.every((head, place) => head === place)
  return all ? values : values.gather(axis, heads)
}

/** The pieces of a matrix that belong to some heads. Their axis is its first or its last, and it comes first here. */
function piecesOf(matrix: Tensor, headsFirst: boolean, headSize: number, heads: readonly number[]): Tensor {
  if (headsFirst) return someHeads(matrix.reshape(-1, headSize, matrix.extent(-1)), -3, heads)
  return someHeads(matrix.reshape(matrix.extent(-2), -1, headSize), -2, heads).swapAxes(-3, -2)
}

/** Some heads' projections for one slot, each of an input of its own: `[heads, rows, width]` to `[rows, heads, headSize]`. */
export function projectApart(
  model: Model,
  layer: number,
  slot: Slot,
  heads: readonly number[],
  normed: Tensor,
): Tensor {
  const { architecture } = model
  const own = slot === 'query' ? heads : heads.map((head) => groupOf(architecture, head))
  const { weight, layout, bias } = model.weights.blocks[layer]![slot]
  const transposeRight = layout === 'out-in'
  const product = normed.matmul(piecesOf(weight, transposeRight, architecture.headSize, own), { transposeRight })
  const byRow = product.swapAxes(-3, -2)
  return bias ? byRow.add(bias.reshape(-1, architecture.headSize).gather(-2, own)) : byRow
}

/**
 * z for some heads, `[rows, heads, headSize]`.
 * @param normed what each reads after the block's norm, `[heads, rows, width]`
 */
export function attendApart(
  model: Model,
  layer: number,
  heads: readonly number[],
  normed: Record<Slot, Tensor>,
  batch: Batch,
  cache: NonNullable<BlockOptions['cache']>,
): Tensor {
  const groups = heads.map((head) => groupOf(model.architecture, head))
  const toHeads = (slot: Slot) => projectApart(model, layer, slot, heads, normed[slot])
  const inputs = { query: toHeads('query'), key: toHeads('key'), value: toHeads('value') }
  const ownCache = { key: someHeads(cache.key, -2, groups), value: someHeads(cache.value, -2, groups) }
  return attend(model, layer, inputs, batch.ungrouped(heads.length), { cache: ownCache }).z
}

/** Each head's z through its part of the output projection, `[heads, rows, width]`. No bias or norm is applied. */
export function headOutputs(model: Model, layer: number, heads: readonly number[], z: Tensor): Tensor {
  const { weight, layout } = model.weights.blocks[layer]!.attentionOut
  const pieces = piecesOf(weight, layout === 'in-out', model.architecture.headSize, heads)
  return z.swapAxes(-3, -2).matmul(pieces, { transposeRight: layout === 'out-in' })
}

/** Parts of attention's output as they reach the stream. A norm after attention has the scale that all of `z` gives it. */
export function intoStream(model: Model, layer: number, parts: Tensor, z: Tensor): Tensor {
  const { attentionOut, attentionOutNorm } = model.weights.blocks[layer]!
  if (!attentionOutNorm) return parts
  return normaliseParts(model, parts, project(z.reshape(z.extent(0), -1), attentionOut), attentionOutNorm)
}
