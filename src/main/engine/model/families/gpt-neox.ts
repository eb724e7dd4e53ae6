import { z } from 'zod'
import { activation, Config, flag, layerCount, positive, size } from './config'
import { fusedAttention, layerNorm, linear, type Family } from './family'
import { readRotary, rotarySettings } from './rotary'

export const gptNeox: Family = (config) => {
  const read = config.read({
    vocab_size: size.default(50432),
    hidden_size: size.default(6144),
    num_hidden_layers: layerCount.default(44),
    num_attention_heads: size.default(64),
    intermediate_size: size.default(24576),
    hidden_act: activation.prefault('gelu'),
    max_position_embeddings: size.default(2048),
    layer_norm_eps: positive.default(1e-5),
    tie_word_embeddings: flag.default(false),
    use_parallel_residual: flag.default(true),
    attention_bias: flag.default(true),
    rotary_emb_base: positive.default(10_000),
    rotary_pct: z.number().default(0.25),
  })
  const { hidden_size: width, num_attention_heads: heads, intermediate_size: mlpWidth } = read
  const context = read.max_position_embeddings
  const headSize = config.quotient(width, heads, 'hidden_size / num_attention_heads')
  config.read({ head_dim: z.literal(headSize, 'This family has heads of hidden_size / num_attention_heads').nullish() })
  const renamed = { ...config.values, rope_theta: read.rotary_emb_base, partial_rotary_factor: read.rotary_pct }
  const rotary = readRotary(config, rotarySettings(new Config(renamed, config.place)), {
    headSize,
    context,
    partial: true,
  })
  const blocks = Array.from({ length: read.num_hidden_layers }, (_, layer) => `layers.${layer}`)
  return {
    architecture: {
      width,
      heads,
      keyValueHeads: heads,
      headSize,
      mlpWidth,
      vocabulary: read.vocab_size,
      context,
      norm: { kind: 'layer', epsilon: read.layer_norm_eps },
      parallel: read.use_parallel_residual,
      activation: read.hidden_act,
      embeddingScale: 1,
      attentionSoftcap: null,
      finalSoftcap: null,
      attention: blocks.map(() => ({ scale: 1 / Math.sqrt(headSize), window: null, rotary })),
    },
    prefixes: ['gpt_neox.', ''],
    embedding: 'embed_in.weight',
    blocks: blocks.map((block) => ({
      attentionNorm: layerNorm(`${block}.input_layernorm`, width),
      ...fusedAttention(linear(`${block}.attention.query_key_value`, width, width, read.attention_bias), heads),
      attentionOut: linear(`${block}.attention.dense`, width, width, read.attention_bias),
      mlpNorm: layerNorm(`${block}.post_attention_layernorm`, width),
      up: linear(`${block}.mlp.dense_h_to_4h`, width, mlpWidth, true),
      down: linear(`${block}.mlp.dense_4h_to_h`, mlpWidth, width, true),
    })),
    finalNorm: layerNorm('final_layer_norm', width),
    headNames: ['embed_out', 'lm_head'],
    tied: read.tie_word_embeddings,
  }
}
