import type { Leaf } from '../tensor/tensor'

export interface Linear {
  weight: Leaf
  /** Kept as the checkpoint has it, so that loading transposes nothing. */
  layout: 'out-in' | 'in-out'
  bias?: Leaf
}

export interface Norm {
  /** With any offset that the family adds to it already added. */
  gain: Leaf
  bias?: Leaf
}

export interface BlockWeights {
  attentionNorm: Norm
  query: Linear
  key: Linear
  value: Linear
  /** Over each head, before the rotation. */
  queryNorm?: Norm
  keyNorm?: Norm
  attentionOut: Linear
  /** Over what attention adds to the stream. */
  attentionOutNorm?: Norm
  mlpNorm: Norm
  /** With a gate, the hidden layer is `activation(gate) × up`; without, `activation(up)`. */
  gate?: Linear
  up: Linear
  down: Linear
  mlpOutNorm?: Norm
}

/** A `[vocabulary, width]` matrix as consecutive runs of rows, each small enough for any device. */
export type VocabularyTable = Leaf[]

export interface Weights {
  embedding: VocabularyTable
  /** Learned positions, `[context, width]`. */
  positions?: Leaf
  blocks: BlockWeights[]
  finalNorm: Norm
  /** The very same array as `embedding` when the two are tied. */
  head: VocabularyTable
  headBias?: Leaf
}
