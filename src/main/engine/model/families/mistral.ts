import type { Family } from './family'
import { llamaLike } from './llama-like'
import { readWindows } from './windows'

const DEFAULTS = {
  vocab_size: 32000,
  hidden_size: 4096,
  intermediate_size: 14336,
  num_hidden_layers: 32,
  num_attention_heads: 32,
  num_key_value_heads: 8,
  max_position_embeddings: 131072,
  sliding_window: 4096,
}

export const mistral: Family = (given) => {
  const config = given.withDefaults(DEFAULTS)
  return llamaLike(config, { windows: readWindows(config, () => config.values.sliding_window !== null) })
}
