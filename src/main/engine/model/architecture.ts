export type Activation = 'gelu' | 'gelu-tanh' | 'silu' | 'relu'

/** Rotates dimension `i` with `i + n` of each head's first `2n`, by `position × frequencies[i]`. */
export interface Rotary {
  frequencies: number[]
  /** Multiplies both the cosine and the sine. */
  scale: number
}

export interface AttentionSettings {
  /** Multiplies q·k. */
  scale: number
  /** A query sees this many keys, its own included. */
  window: number | null
  rotary: Rotary | null
}

/** Everything about a model's arithmetic that its weights do not tell. */
export interface Architecture {
  width: number
  heads: number
  keyValueHeads: number
  headSize: number
  mlpWidth: number
  vocabulary: number
  context: number
  norm: { kind: 'layer' | 'rms'; epsilon: number }
  /** The MLP reads the block's input, not the stream after attention. */
  parallel: boolean
  activation: Activation
  embeddingScale: number
  attentionSoftcap: number | null
  finalSoftcap: number | null
  /** One for each block. */
  attention: AttentionSettings[]
}
