import { z } from 'zod'
import { Config, section, unsupported } from './config'
import type { Description, Family } from './family'
import { gemma2 } from './gemma2'
import { gemma3, gemma3Text } from './gemma3'
import { gptNeox } from './gpt-neox'
import { gpt2 } from './gpt2'
import { llama } from './llama'
import { mistral } from './mistral'
import { qwen2 } from './qwen2'
import { qwen3 } from './qwen3'

/** By `model_type`. */
const FAMILIES = new Map<string, Family>(
  Object.entries({ gpt2, gpt_neox: gptNeox, llama, mistral, qwen2, qwen3, gemma2, gemma3, gemma3_text: gemma3Text }),
)

export function familyName(config: Config): string {
  const { model_type } = config.read({ model_type: z.string('Use a model that transformers saved') })
  return model_type === 'gemma3_text' ? 'gemma3' : model_type
}

export function describe(config: Config): Description {
  const name = familyName(config)
  const family = FAMILIES.get(String(config.values.model_type))
  if (!family) {
    const known = [...FAMILIES.keys()].join(', ')
    throw config.refusal(`the model family "${name}" is not supported. Use a model of one of these: ${known}.`)
  }
  const { text_config } = config.read({ text_config: section.nullish() })
  refuseOtherArithmetic(config)
  if (text_config) refuseOtherArithmetic(new Config(text_config, `${config.place}, text_config`))
  return family(config)
}

/** The settings that transformers honours in every family. */
function refuseOtherArithmetic(config: Config): void {
  for (const key of ['quantization_config', 'quantization', 'compression_config']) {
    if (!config.values[key]) continue
    const method = z.object({ quant_method: z.string() }).safeParse(config.values[key]).data?.quant_method ?? key
    throw config.refusal(`the model is quantised (${method}). Use a copy in float32, float16 or bfloat16.`)
  }
  config.read({
    is_causal: z.literal(true, 'Use a model with causal attention').nullish(),
    per_layer_config: unsupported('Use a model whose layers share their settings'),
    transformers_weights: unsupported('Name the weights model.safetensors, and remove this setting'),
  })
}
