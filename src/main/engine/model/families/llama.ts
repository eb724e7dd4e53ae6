import { flag } from './config'
import type { Family } from './family'
import { llamaLike } from './llama-like'

const DEFAULTS = {
  vocab_size: 32000,
  hidden_size: 4096,
  intermediate_size: 11008,
  num_hidden_layers: 32,
  num_attention_heads: 32,
  max_position_embeddings: 2048,
}

export const llama: Family = (config) => {
  const read = config.read({ attention_bias: flag.default(false), mlp_bias: flag.default(false) })
  return llamaLike(config.withDefaults(DEFAULTS), {
    bias: { queryKeyValue: read.attention_bias, attentionOut: read.attention_bias, mlp: read.mlp_bias },
  })
}
