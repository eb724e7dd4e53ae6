import type { Tensor } from '../../tensor/tensor'
import type { Queries, Row } from './batch'

/** A block's named values, with one row for each token. */
export interface Sites {
  /** The stream entering the block. */
  residual: Tensor
  /** `[rows, heads, headSize]`, as attention reads it: after any norm and rotation. */
  query: Tensor
  /** Likewise, `[rows, keyValueHeads, headSize]`. An edit gets them with a copy for each query head. */
  key: Tensor
  value: Tensor
  /** `[rows, heads, keys]`, with as many keys as the batch's longest sequence has. */
  pattern: Tensor
  /** `[rows, heads, headSize]`, before the output projection. */
  z: Tensor
  /** What attention adds to the stream. */
  attention: Tensor
  /** The stream after attention. */
  mid: Tensor
  /** What the MLP adds to the stream. */
  mlp: Tensor
  /** The stream leaving the block. */
  output: Tensor
}

export type EditableSite = Exclude<keyof Sites, 'mid'>
/** Gives what to use in a value's place. Graphs are lazy, so a value that is replaced whole is never computed. */
export type Edit = (site: EditableSite, value: Tensor, layer: number, rows: readonly Row[]) => Tensor
export const unedited: Edit = (_, value) => value

export interface BlockOptions {
  queries?: Queries
  /** Keys and values for the positions that the batch does not compute. */
  cache?: Pick<Sites, 'key' | 'value'>
  edit?: Edit
  /** Gives what to use for a projection, `[rows, heads or keyValueHeads, headSize]`, before any norm or rotation. */
  projected?: (slot: 'query' | 'key' | 'value', value: Tensor) => Tensor
}
