import type { Linear } from '../weights'
import { activation, flag, layerCount, positive, size, unsupported } from './config'
import { fusedAttention, layerNorm, linear, Source, type Family, type Sources } from './family'

/** GPT-2 stores its matrices transposed. */
const conv1d = (name: string, inputs: number, outputs: number): Sources<Linear> => ({
  ...linear(name, inputs, outputs, true),
  weight: new Source(`${name}.weight`, [inputs, outputs]),
  layout: 'in-out',
})

export const gpt2: Family = (config) => {
  const read = config.read({
    vocab_size: size.default(50257),
    n_positions: size.default(1024),
    n_embd: size.default(768),
    n_layer: layerCount.default(12),
    n_head: size.default(12),
    n_inner: size.nullish(),
    // transformers lets the usual names override GPT-2's own.
    max_position_embeddings: size.optional(),
    hidden_size: size.optional(),
    num_hidden_layers: layerCount.optional(),
    num_attention_heads: size.optional(),
    activation_function: activation.prefault('gelu_new'),
    layer_norm_epsilon: positive.default(1e-5),
    scale_attn_weights: flag.default(true),
    scale_attn_by_inverse_layer_idx: flag.default(false),
    tie_word_embeddings: flag.default(true),
    add_cross_attention: unsupported('Use a model without cross-attention'),
  })
  const width = read.hidden_size ?? read.n_embd
  const heads = read.num_attention_heads ?? read.n_head
  const context = read.max_position_embeddings ?? read.n_positions
  const layers = [...Array(read.num_hidden_layers ?? read.n_layer).keys()]
  const headSize = config.quotient(width, heads, 'n_embd / n_head')
  const mlpWidth = read.n_inner ?? 4 * width
  const scale = read.scale_attn_weights ? 1 / Math.sqrt(headSize) : 1
  return {
    architecture: {
      width,
      heads,
      keyValueHeads: heads,
      headSize,
      mlpWidth,
      vocabulary: read.vocab_size,
      context,
      norm: { kind: 'layer', epsilon: read.layer_norm_epsilon },
      parallel: false,
      activation: read.activation_function,
      embeddingScale: 1,
      attentionSoftcap: null,
      finalSoftcap: null,
      attention: layers.map((layer) => ({
        scale: read.scale_attn_by_inverse_layer_idx ? scale / (layer + 1) : scale,
        window: null,
        rotary: null,
      })),
    },
    prefixes: ['transformer.', ''],
    embedding: 'wte.weight',
    positions: new Source('wpe.weight', [context, width]),
    blocks: layers.map((layer) => ({
      attentionNorm: layerNorm(`h.${layer}.ln_1`, width),
      ...fusedAttention(conv1d(`h.${layer}.attn.c_attn`, width, width), 1),
      attentionOut: conv1d(`h.${layer}.attn.c_proj`, width, width),
      mlpNorm: layerNorm(`h.${layer}.ln_2`, width),
      up: conv1d(`h.${layer}.mlp.c_fc`, width, mlpWidth),
      down: conv1d(`h.${layer}.mlp.c_proj`, mlpWidth, width),
    })),
    finalNorm: layerNorm('ln_f', width),
    headNames: ['lm_head'],
    tied: read.tie_word_embeddings,
  }
}
