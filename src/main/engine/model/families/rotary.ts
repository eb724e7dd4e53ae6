// Rotary frequencies, rounded to float32 after each step as PyTorch rounds them: a position in the thousands
// multiplies the last bit. There, a number over a tensor is the tensor's reciprocal times the number.
import { z } from 'zod'
import type { Rotary } from '../architecture'
import { Config, positive, section, size } from './config'

const round = Math.fround
const over = (number: number, tensor: number) => round(round(1 / tensor) * round(number))

/** Takes `theta ** (2i / dimensions)` for each pair of dimensions. */
type Scaling = (powers: number[], settings: Config) => Rotary

const plain: Scaling = (powers) => ({ frequencies: powers.map((power) => over(1, power)), scale: 1 })

const linear: Scaling = (powers, settings) => {
  const { factor } = settings.read({ factor: positive })
  return { frequencies: powers.map((power) => round(over(1, power) / round(factor))), scale: 1 }
}

/** Slows long waves by `factor`, keeps short ones, and blends those between. */
const llama3: Scaling = (powers, settings) => {
  const {
    factor,
    low_freq_factor: low,
    high_freq_factor: high,
    original_max_position_embeddings: context,
  } = settings.read({
    factor: positive.transform(round),
    low_freq_factor: positive,
    high_freq_factor: positive,
    original_max_position_embeddings: size,
  })
  const frequencies = plain(powers, settings).frequencies.map((frequency) => {
    const wavelength = over(2 * Math.PI, frequency)
    if (wavelength > round(context / low)) return round(frequency / factor)
    if (wavelength < round(context / high)) return frequency
    const kept = round(round(over(context, wavelength) - round(low)) / round(high - low))
    return round(round(round(round(1 - kept) * frequency) / factor) + round(kept * frequency))
  })
  return { frequencies, scale: 1 }
}

/** The same idea with a ramp over dimensions, and a larger scale (Peng et al. 2023). */
const yarn: Scaling = (powers, settings) => {
  const optional = z.number().nonnegative().nullish()
  const read = settings.read({
    rope_theta: positive,
    factor: positive.nullable(),
    max_position_embeddings: size,
    original_max_position_embeddings: size,
    attention_factor: optional,
    mscale: optional,
    mscale_all_dim: optional,
    beta_fast: optional,
    beta_slow: optional,
    truncate: z.boolean().default(true),
  })
  const context = read.original_max_position_embeddings
  const factor = read.factor ?? read.max_position_embeddings / context
  const pairThatTurns = (turns: number) =>
    (powers.length * Math.log(context / (turns * 2 * Math.PI))) / Math.log(read.rope_theta)
  const [fast, slow] = [pairThatTurns(read.beta_fast || 32), pairThatTurns(read.beta_slow || 1)]
  const low = Math.max(read.truncate ? Math.floor(fast) : fast, 0)
  const high = Math.min(read.truncate ? Math.ceil(slow) : slow, 2 * powers.length - 1)
  const frequencies = powers.map((power, pair) => {
    const ramp = round(round(pair - round(low)) / round(high - low || 0.001))
    const kept = round(1 - Math.min(Math.max(ramp, 0), 1))
    return round(round(over(1, round(round(factor) * power)) * round(1 - kept)) + round(over(1, power) * kept))
  })
  const growth = (weight: number) => 1 + 0.1 * weight * Math.log(Math.max(factor, 1))
  const scale = read.mscale && read.mscale_all_dim ? growth(read.mscale) / growth(read.mscale_all_dim) : growth(1)
  return { frequencies, scale: round(read.attention_factor ?? scale) }
}

const SCALINGS = new Map(Object.entries({ default: plain, linear, llama3, yarn }))

/** Merges transformers 4's `rope_theta` and `rope_scaling` with 5's `rope_parameters`, in transformers' order. */
export function rotarySettings(config: Config): Record<string, unknown> {
  const { rope_scaling, rope_parameters, original_max_position_embeddings, ...outer } = config.read({
    rope_scaling: section.nullish(),
    rope_parameters: section.nullish(),
    original_max_position_embeddings: size.optional(),
    rope_theta: positive.default(10_000),
    partial_rotary_factor: positive.nullish(),
  })
  const inner = Object.keys(rope_scaling ?? {}).length ? rope_scaling : rope_parameters
  if (inner && ('full_attention' in inner || 'sliding_attention' in inner)) {
    throw config.refusal('this family has no rope_parameters for each layer type. Give one set for all layers.')
  }
  return { ...outer, ...inner, ...(original_max_position_embeddings && { original_max_position_embeddings }) }
}

/** `partial` says whether the family can rotate only a part of each head. */
export function readRotary(
  config: Config,
  values: Record<string, unknown>,
  { headSize, context, partial = false }: { headSize: number; context: number; partial?: boolean },
): Rotary | null {
  const settings = new Config(values, `${config.place}, rotary settings`).withDefaults({
    rope_type: values.type ?? 'default',
    max_position_embeddings: context,
    original_max_position_embeddings: context,
  })
  const { rope_type, rope_theta, partial_rotary_factor } = settings.read({
    rope_type: z.string(),
    rope_theta: positive,
    partial_rotary_factor: (partial
      ? z.number().min(0).max(1)
      : z.literal(1, 'This family rotates whole heads')
    ).nullish(),
  })
  const scaling = SCALINGS.get(rope_type)
  if (!scaling) {
    const known = [...SCALINGS.keys()].join(', ')
    throw config.refusal(`the rotary type "${rope_type}" is not supported. Use a model with one of these: ${known}.`)
  }
  const dimensions = Math.floor(headSize * (partial_rotary_factor ?? 1))
  if (dimensions === 0) return null
  const pairs = Math.ceil(dimensions / 2)
  if (2 * pairs > headSize)
    throw config.refusal(`heads of size ${headSize} cannot be rotated in pairs. Check head_dim.`)
  const powers = Array.from({ length: pairs }, (_, pair) => round(round(rope_theta) ** round((2 * pair) / dimensions)))
  return scaling(powers, settings)
}
