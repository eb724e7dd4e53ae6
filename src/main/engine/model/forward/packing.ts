import type { Context } from '../model'

export interface Extent {
  /** The rows to compute, and the length of their sequence. */
  rows: number
  length: number
}

/**
 * Cut items, in their order, into batches whose largest tensor is about the runner's chunk size.
 * Attention pads to the longest in a batch, so sort by length first.
 * @param ends whether a batch of so many rows should end before this item anyway
 */
export function pack<Item>(
  { model, runner }: Context,
  items: readonly Item[],
  extentOf: (item: Item) => Extent,
  ends: (batch: readonly Item[], rows: number, next: Item) => boolean = () => false,
): Item[][] {
  const { mlpWidth, heads, headSize } = model.architecture
  const batches: Item[][] = []
  let [rows, queries, keys] = [0, 0, 0]
  for (const item of items) {
    const extent = extentOf(item)
    const batch = batches.at(-1)
    ;[queries, keys] = [Math.max(queries, extent.rows), Math.max(keys, extent.length)]
    const attention = ((batch?.length ?? 0) + 1) * heads * keys * Math.max(queries, headSize)
    if (batch && Math.max((rows + extent.rows) * mlpWidth, attention) <= runner.chunkSize && !ends(batch, rows, item)) {
      batch.push(item)
      rows += extent.rows
    } else {
      batches.push([item])
      ;[rows, queries, keys] = [extent.rows, extent.rows, extent.length]
    }
  }
  return batches
}
