import { flag } from './config'
import type { Family } from './family'
import { llamaLike } from './llama-like'
import { QWEN_DEFAULTS, qwenWindows } from './qwen2'

export const qwen3: Family = (given) => {
  const config = given.withDefaults({ ...QWEN_DEFAULTS, head_dim: 128 })
  const { attention_bias } = config.read({ attention_bias: flag.default(false) })
  return llamaLike(config, {
    bias: { queryKeyValue: attention_bias, attentionOut: attention_bias },
    windows: qwenWindows(config),
    headNorms: true,
  })
}
