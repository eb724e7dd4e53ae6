import { activation, flag, positive, size, unsupported, type Config } from './config'
import type { Family } from './family'
import { llamaLike, type Departures } from './llama-like'
import { readWindows } from './windows'

export const GEMMA_DEFAULTS = {
  hidden_size: 2304,
  intermediate_size: 9216,
  num_hidden_layers: 26,
  num_attention_heads: 8,
  num_key_value_heads: 4,
  head_dim: 256,
  sliding_window: 4096,
  tie_word_embeddings: true,
}

export function gemmaDepartures(config: Config): Departures {
  const read = config.read({
    hidden_size: size,
    hidden_activation: activation.prefault('gelu_pytorch_tanh'),
    attention_bias: flag.default(false),
    query_pre_attn_scalar: positive.default(256),
    final_logit_softcapping: positive.nullish(),
    use_bidirectional_attention: unsupported('Use a model with causal attention'),
  })
  return {
    activation: read.hidden_activation,
    bias: { queryKeyValue: read.attention_bias, attentionOut: read.attention_bias },
    attentionScale: 1 / Math.sqrt(read.query_pre_attn_scalar),
    embeddingScale: Math.fround(Math.sqrt(read.hidden_size)),
    finalSoftcap: read.final_logit_softcapping,
    outputNorms: true,
    gainOffset: 1,
  }
}

export const gemma2: Family = (given) => {
  const config = given.withDefaults({
    ...GEMMA_DEFAULTS,
    vocab_size: 256000,
    max_position_embeddings: 8192,
    final_logit_softcapping: 30,
  })
  const read = config.read({ attn_logit_softcapping: positive.nullable().default(50) })
  return llamaLike(config, {
    ...gemmaDepartures(config),
    attentionSoftcap: read.attn_logit_softcapping,
    windows: readWindows(config, (layer) => layer % 2 === 0),
  })
}
