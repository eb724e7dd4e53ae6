import { z } from 'zod'
import { InputError } from '@shared/failure'
import type { Activation } from '../architecture'
import { parseWith } from '../files'

/** The settings of a `config.json`, or of a section of it. */
export class Config {
  constructor(
    readonly values: Record<string, unknown>,
    readonly place: string,
  ) {}

  read<Shape extends z.ZodRawShape>(shape: Shape): z.output<z.ZodObject<Shape>> {
    return parseWith(this.values, z.object(shape), this.place)
  }

  /** Defaults stand in for absent keys only: as in transformers, null is a value. */
  withDefaults(defaults: Record<string, unknown>): Config {
    return new Config({ ...defaults, ...this.values }, this.place)
  }

  refusal(cause: string): InputError {
    return new InputError(`${this.place}: ${cause}`)
  }

  /** How many `parts` go into `whole`, which must be a whole number. */
  quotient(whole: number, parts: number, names: string): number {
    if (whole % parts === 0) return whole / parts
    throw this.refusal(`${names} is ${whole} / ${parts}, which is not a whole number. Correct one of the two.`)
  }
}

export const size = z.int().positive()
export const layerCount = size.max(10_000)
export const positive = z.number().positive()
export const flag = z.boolean().nullable().transform(Boolean)
export const section = z.record(z.string(), z.unknown())

/** A setting that Lensbench cannot compute, so it must be absent or switched off. */
export const unsupported = (remedy: string) =>
  z
    .unknown()
    .refine((value) => !value, remedy)
    .optional()

const ACTIVATIONS = {
  gelu: 'gelu',
  gelu_python: 'gelu',
  gelu_new: 'gelu-tanh',
  gelu_fast: 'gelu-tanh',
  gelu_accurate: 'gelu-tanh',
  gelu_pytorch_tanh: 'gelu-tanh',
  gelu_python_tanh: 'gelu-tanh',
  silu: 'silu',
  swish: 'silu',
  relu: 'relu',
} satisfies Record<string, Activation>

const activationNames = Object.keys(ACTIVATIONS) as (keyof typeof ACTIVATIONS)[]

export const activation = z
  .enum(activationNames, `Use a model with one of these activations: ${activationNames.join(', ')}`)
  .transform((name): Activation => ACTIVATIONS[name])
