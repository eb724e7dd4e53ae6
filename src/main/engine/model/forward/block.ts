// The one transformer block. Every family, lens, patch and gradient goes through it, or through its parts.
import type { Tensor } from '../../tensor/tensor'
import type { Model } from '../model'
import { attend, attentionOutput, type Slot } from './attention'
import type { Batch } from './batch'
import { normalise, project } from './layers'
import { unedited, type BlockOptions, type Sites } from './sites'

export { normalise, softcap } from './layers'
export type { BlockOptions, Edit, EditableSite, Sites } from './sites'

/** What the MLP adds to the stream. It treats each row alone. */
export function feedForward(model: Model, layer: number, x: Tensor): Tensor {
  const { mlpNorm, gate, up, down, mlpOutNorm } = model.weights.blocks[layer]!
  const normed = normalise(model, x, mlpNorm)
  const activated = project(normed, gate ?? up).apply(model.architecture.activation)
  return normalise(model, project(gate ? activated.mul(project(normed, up)) : activated, down), mlpOutNorm)
}

export function block(model: Model, layer: number, input: Tensor, batch: Batch, options: BlockOptions = {}): Sites {
  const { queries = batch.all, edit = unedited, projected = (_, value) => value } = options
  const { headSize, parallel } = model.architecture
  const weights = model.weights.blocks[layer]!
  const toHeads = (slot: Slot, rows: Tensor) =>
    projected(slot, project(rows, weights[slot]).reshape(rows.extent(0), -1, headSize))

  const residual = edit('residual', input, layer, batch.all.rows)
  const normed = normalise(model, residual, weights.attentionNorm)
  const inputs = {
    query: toHeads('query', queries.select(normed)),
    key: toHeads('key', normed),
    value: toHeads('value', normed),
  }
  const heads = attend(model, layer, inputs, batch, options)
  const attention = edit('attention', attentionOutput(model, layer, heads.z), layer, queries.rows)
  const stream = queries.select(residual)
  const mid = stream.add(attention)
  const mlp = edit('mlp', feedForward(model, layer, parallel ? stream : mid), layer, queries.rows)
  return { ...heads, residual, attention, mid, mlp, output: edit('output', mid.add(mlp), layer, queries.rows) }
}
