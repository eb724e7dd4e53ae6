import { z } from 'zod'
import { Config, flag, positive, section, size } from './config'
import type { Family } from './family'
import { GEMMA_DEFAULTS, gemmaDepartures } from './gemma2'
import { llamaLike } from './llama-like'
import { readWindows } from './windows'

// Gemma 3's config has `attn_logit_softcapping` too, but its attention in transformers has no softcap.
export const gemma3Text: Family = (given) => {
  const config = given.withDefaults({ ...GEMMA_DEFAULTS, vocab_size: 262208, max_position_embeddings: 131072 })
  const read = config.read({
    sliding_window_pattern: size.default(6),
    rope_theta: positive.default(1_000_000),
    rope_local_base_freq: positive.default(10_000),
    rope_scaling: section.nullish(),
    rope_parameters: z
      .strictObject({ full_attention: section.nullish(), sliding_attention: section.nullish() })
      .nullish(),
    partial_rotary_factor: positive.nullish(),
  })
  const { rope_parameters: byType, partial_rotary_factor } = read
  const local = { rope_theta: read.rope_local_base_freq, ...byType?.sliding_attention }
  const global = { rope_theta: read.rope_theta, ...byType?.full_attention, ...read.rope_scaling }
  const windows = readWindows(config, (layer) => (layer + 1) % read.sliding_window_pattern !== 0)
  return llamaLike(config, {
    ...gemmaDepartures(config),
    headNorms: true,
    windows,
    rotarySettings: (layer) => ({ partial_rotary_factor, ...(windows[layer] ? local : global) }),
  })
}

/** The text model inside a multimodal checkpoint. There transformers ties by the outer setting, and caps no logit. */
export const gemma3: Family = (config) => {
  const { text_config, tie_word_embeddings } = config.read({
    text_config: section.nullish(),
    tie_word_embeddings: flag.default(true),
  })
  const text = { ...text_config, tie_word_embeddings, final_logit_softcapping: null }
  return {
    ...gemma3Text(new Config(text, `${config.place}, text_config`)),
    prefixes: ['language_model.model.', 'model.language_model.', 'language_model.'],
    headNames: ['language_model.lm_head', 'lm_head'],
  }
}
