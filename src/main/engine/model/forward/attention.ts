import { range } from '../../tensor/shape'
import { concat, type Tensor } from '../../tensor/tensor'
import type { Architecture } from '../architecture'
import type { Model } from '../model'
import type { Batch } from './batch'
import { normalise, project, softcap } from './layers'
import { rotate } from './rotary'
import { unedited, type BlockOptions } from './sites'

/** A head's three inputs. */
export const slots = ['query', 'key', 'value'] as const
export type Slot = (typeof slots)[number]

/** The key and value head that a query head reads. */
export const groupOf = ({ heads, keyValueHeads }: Architecture, head: number): number =>
  Math.floor((head * keyValueHeads) / heads)

/** `[…, groups, headSize]` with a copy for each of `heads`. */
export function ungroup(grouped: Tensor, heads: number): Tensor {
  const groups = grouped.extent(-2)
  const sources = range(0, heads).map((head) => Math.floor((head * groups) / heads))
  return groups === heads ? grouped : grouped.gather(-2, sources)
}

/** From the projections, each `[rows, heads, headSize]`, to z. */
export function attend(model: Model, layer: number, inputs: Record<Slot, Tensor>, batch: Batch, options: BlockOptions) {
  const { queries = batch.all, cache, edit = unedited } = options
  const { attention, attentionSoftcap } = model.architecture
  const { scale, window, rotary } = attention[layer]!
  const { queryNorm, keyNorm } = model.weights.blocks[layer]!
  const heads = inputs.query.extent(-2)
  const regroup = (values: Tensor, indices: Batch['keys']) => values.reshape(-1, values.extent(-1)).gather(-2, indices)

  const readable = (site: 'key' | 'value', grouped: Tensor) => {
    const apart = ungroup(grouped, heads)
    const edited = edit(site, apart, layer, batch.all.rows)
    const [live, layout] = edited === apart ? [grouped, batch] : [edited, batch.ungrouped(heads)]
    const rows = batch.readsCache ? concat(-3, [live, ungroup(cache![site], live.extent(-2))]) : live
    return regroup(rows, layout.keys)
  }

  const turned = rotate(normalise(model, inputs.query, queryNorm), rotary, queries.rows)
  const query = edit('query', turned, layer, queries.rows)
  const key = rotate(normalise(model, inputs.key, keyNorm), rotary, batch.all.rows)
  const { value } = inputs

  const products = regroup(query.mul(scale), queries.spread).matmul(readable('key', key), { transposeRight: true })
  const weights = softcap(products, attentionSoftcap).add(queries.mask(window)).softmax()
  const byRow = regroup(weights, queries.collect)
  const pattern = edit('pattern', byRow, layer, queries.rows)
  const mixed = (pattern === byRow ? weights : regroup(pattern, queries.spread)).matmul(readable('value', value))
  return { query, key, value, pattern, z: edit('z', regroup(mixed, queries.collect), layer, queries.rows) }
}

/** What attention adds to the stream. */
export function attentionOutput(model: Model, layer: number, z: Tensor): Tensor {
  const { attentionOut, attentionOutNorm } = model.weights.blocks[layer]!
  return normalise(model, project(z.reshape(z.extent(0), -1), attentionOut), attentionOutNorm)
}
