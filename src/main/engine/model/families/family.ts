import type { Leaf } from '../../tensor/tensor'
import type { Architecture } from '../architecture'
import type { BlockWeights, Linear, Norm } from '../weights'
import type { Config } from './config'

/** Where one weight lies in a checkpoint, and what loading does to it. */
export class Source {
  constructor(
    readonly name: string,
    /** The weight's shape. Where it is one third of the stored tensor, that is three times as long along `axis`. */
    readonly shape: readonly number[],
    readonly options: {
      /** The stored tensor is `groups` runs of a query, a key and a value part each. */
      third?: { index: number; axis: number; groups: number }
      /** Added to every element. */
      offset?: number
    } = {},
  ) {}
}

export function storedShape({ shape, options }: Source): number[] {
  return shape.map((size, axis) => (axis === options.third?.axis ? 3 * size : size))
}

export function sourcesIn(part: unknown): Source[] {
  if (part instanceof Source) return [part]
  return typeof part === 'object' && part ? Object.values(part).flatMap(sourcesIn) : []
}

/** Weights with a source in the place of each leaf. */
export type Sources<Part> = Part extends Leaf
  ? Source
  : Part extends object
    ? { [Key in keyof Part]: Sources<Part[Key]> }
    : Part

export interface Description {
  architecture: Architecture
  /** What may come before the names of all tensors but the head's. The first that fits is taken. */
  prefixes: string[]
  embedding: string
  positions?: Source
  blocks: Sources<BlockWeights>[]
  finalNorm: Sources<Norm>
  /** The names that the head's module may have, in full. */
  headNames: string[]
  tied: boolean
}

export type Family = (config: Config) => Description

/** A `torch.nn.Linear`. */
export function linear(name: string, inputs: number, outputs: number, bias: boolean): Sources<Linear> {
  return {
    weight: new Source(`${name}.weight`, [outputs, inputs]),
    layout: 'out-in',
    ...(bias && { bias: new Source(`${name}.bias`, [outputs]) }),
  }
}

export function layerNorm(name: string, size: number): Sources<Norm> {
  return { gain: new Source(`${name}.weight`, [size]), bias: new Source(`${name}.bias`, [size]) }
}

export function rmsNorm(name: string, size: number, offset = 0): Sources<Norm> {
  return { gain: new Source(`${name}.weight`, [size], { offset }) }
}

/** Splits a projection to three times `each`'s outputs, which are `groups` runs of a query, a key and a value part. */
export function fusedAttention(each: Sources<Linear>, groups: number) {
  const { weight, layout, bias } = each
  const inWeight = layout === 'out-in' ? { axis: 0, groups } : { axis: 1, groups: groups * weight.shape[0]! }
  const third = (index: number): Sources<Linear> => ({
    weight: new Source(weight.name, weight.shape, { third: { index, ...inWeight } }),
    layout,
    ...(bias && { bias: new Source(bias.name, bias.shape, { third: { index, axis: 0, groups } }) }),
  })
  return { query: third(0), key: third(1), value: third(2) }
}
