import { z } from 'zod'
import { Config, flag } from './config'
import type { Family } from './family'
import { llamaLike } from './llama-like'
import { readWindows } from './windows'

export const QWEN_DEFAULTS = {
  vocab_size: 151936,
  hidden_size: 4096,
  intermediate_size: 22016,
  num_hidden_layers: 32,
  num_attention_heads: 32,
  num_key_value_heads: 32,
  max_position_embeddings: 32768,
  sliding_window: 4096,
}

/** `sliding_window` counts only when switched on, and then from block `max_window_layers` upwards. */
export function qwenWindows(config: Config): (number | null)[] {
  const read = config.read({ use_sliding_window: flag.default(false), max_window_layers: z.int().default(28) })
  const window = read.use_sliding_window ? config.values.sliding_window : null
  const inUse = new Config({ ...config.values, sliding_window: window }, config.place)
  return readWindows(inUse, (layer) => window !== null && layer >= read.max_window_layers)
}

export const qwen2: Family = (given) => {
  const config = given.withDefaults(QWEN_DEFAULTS)
  return llamaLike(config, { bias: { queryKeyValue: true }, windows: qwenWindows(config) })
}
