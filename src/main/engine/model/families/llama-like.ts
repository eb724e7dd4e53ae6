import type { Architecture } from '../architecture'
import { activation, flag, layerCount, positive, size, type Config } from './config'
import { linear, rmsNorm, type Description } from './family'
import { readRotary, rotarySettings } from './rotary'

/** How a family departs from a Llama without biases. */
export interface Departures extends Partial<
  Pick<Architecture, 'activation' | 'embeddingScale' | 'attentionSoftcap' | 'finalSoftcap'>
> {
  bias?: { queryKeyValue?: boolean; attentionOut?: boolean; mlp?: boolean }
  /** One for each block. */
  windows?: (number | null)[]
  rotarySettings?: (layer: number) => Record<string, unknown>
  attentionScale?: number
  /** Queries and keys are normed over each head. */
  headNorms?: boolean
  /** Each sublayer's output is normed as well as its input. */
  outputNorms?: boolean
  /** Added to every norm's stored gain. */
  gainOffset?: number
}

/** RMS norms, rotary positions, grouped queries and a gated MLP, under Llama's names. */
export function llamaLike(config: Config, departures: Departures = {}): Description {
  const read = config.read({
    vocab_size: size,
    hidden_size: size,
    intermediate_size: size,
    num_hidden_layers: layerCount,
    num_attention_heads: size,
    num_key_value_heads: size.nullish(),
    head_dim: size.nullish(),
    max_position_embeddings: size,
    rms_norm_eps: positive.default(1e-6),
    tie_word_embeddings: flag.default(false),
  })
  const { hidden_size: width, intermediate_size: mlpWidth, num_attention_heads: heads } = read
  const { queryKeyValue = false, attentionOut = false, mlp = false } = departures.bias ?? {}
  const context = read.max_position_embeddings
  const keyValueHeads = read.num_key_value_heads ?? heads
  const headSize = read.head_dim ?? Math.floor(width / heads)
  config.quotient(heads, keyValueHeads, 'num_attention_heads / num_key_value_heads')
  const layers = [...Array(read.num_hidden_layers).keys()]
  const norm = (name: string, length = width) => rmsNorm(name, length, departures.gainOffset)

  const block = (name: string) => ({
    attentionNorm: norm(`${name}.input_layernorm`),
    query: linear(`${name}.self_attn.q_proj`, width, heads * headSize, queryKeyValue),
    key: linear(`${name}.self_attn.k_proj`, width, keyValueHeads * headSize, queryKeyValue),
    value: linear(`${name}.self_attn.v_proj`, width, keyValueHeads * headSize, queryKeyValue),
    attentionOut: linear(`${name}.self_attn.o_proj`, heads * headSize, width, attentionOut),
    gate: linear(`${name}.mlp.gate_proj`, width, mlpWidth, mlp),
    up: linear(`${name}.mlp.up_proj`, width, mlpWidth, mlp),
    down: linear(`${name}.mlp.down_proj`, mlpWidth, width, mlp),
    ...(departures.headNorms && {
      queryNorm: norm(`${name}.self_attn.q_norm`, headSize),
      keyNorm: norm(`${name}.self_attn.k_norm`, headSize),
    }),
    ...(departures.outputNorms
      ? {
          attentionOutNorm: norm(`${name}.post_attention_layernorm`),
          mlpNorm: norm(`${name}.pre_feedforward_layernorm`),
          mlpOutNorm: norm(`${name}.post_feedforward_layernorm`),
        }
      : { mlpNorm: norm(`${name}.post_attention_layernorm`) }),
  })

  return {
    architecture: {
      width,
      heads,
      keyValueHeads,
      headSize,
      mlpWidth,
      vocabulary: read.vocab_size,
      context,
      norm: { kind: 'rms', epsilon: read.rms_norm_eps },
      parallel: false,
      activation: departures.activation ?? config.read({ hidden_act: activation.prefault('silu') }).hidden_act,
      embeddingScale: departures.embeddingScale ?? 1,
      attentionSoftcap: departures.attentionSoftcap ?? null,
      finalSoftcap: departures.finalSoftcap ?? null,
      attention: layers.map((layer) => ({
        scale: departures.attentionScale ?? 1 / Math.sqrt(headSize),
        window: departures.windows?.[layer] ?? null,
        rotary: readRotary(config, departures.rotarySettings?.(layer) ?? rotarySettings(config), { headSize, context }),
      })),
    },
    prefixes: ['model.', ''],
    embedding: 'embed_tokens.weight',
    blocks: layers.map((layer) => block(`layers.${layer}`)),
    finalNorm: norm('norm'),
    headNames: ['lm_head'],
    tied: read.tie_word_embeddings,
  }
}
