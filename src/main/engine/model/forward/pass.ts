import type { Tensor } from '../../tensor/tensor'
import type { Context } from '../model'
import type { Batch } from './batch'
import { block, type BlockOptions, type Edit, type Sites } from './block'

export interface PassOptions {
  firstLayer?: number
  lastLayer?: number
  /** Take only each strand's last row through the last block. */
  lastOnly?: boolean
  cache?: (layer: number) => BlockOptions['cache']
  edit?: Edit
  /** What to keep of each block. */
  keep?: (sites: Sites, layer: number) => Tensor[]
}

/** Run the blocks, one graph each: short enough to cancel between, and alike enough to share a session. */
export async function pass({ model, runner }: Context, batch: Batch, input: Tensor, options: PassOptions = {}) {
  const { layers } = model.info
  const { firstLayer = 0, lastLayer = layers - 1, lastOnly = false, cache, edit, keep } = options
  const kept: Tensor[][] = []
  let stream = input
  for (let layer = firstLayer; layer <= lastLayer; layer++) {
    const queries = lastOnly && layer === layers - 1 ? batch.last : batch.all
    const sites = block(model, layer, stream, batch, { queries, cache: cache?.(layer), edit })
    const [output, ...values] = await runner.compute([sites.output, ...(keep?.(sites, layer) ?? [])])
    if (stream !== input) runner.release([stream])
    stream = output
    kept[layer] = values
  }
  return { output: stream, kept }
}
