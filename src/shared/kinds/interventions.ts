// docs/lenses.md has the formulas.
import { z } from 'zod'
import type { Token } from '../models'
import { promptSetSchema, type PromptNotes } from '../prompts'
import { bandSchema, parsePositions } from '../protocols'
import type { TransportInfo } from '../transports'
import { commonRequestSchema, type Estimate, type Findings, type Resampling } from './common'
import type { LaneKind, LensCell, LensLane } from './lenses'

export const operations = {
  add: "add the token's direction",
  remove: "remove the state's part along the token's direction",
  swap: "exchange the state's parts along two tokens' directions",
} as const
export type Operation = keyof typeof operations

/** Text, or a token id. A bare word stands for the word after a space. */
const tokenChoice = z.union([z.string().min(1), z.int().nonnegative()])
const strength = z.number().min(-100).max(100)

export const interveneRequestSchema = commonRequestSchema.extend({
  kind: z.literal('intervene'),
  /** One prompt as typed, or a set. */
  input: z.union([z.string(), promptSetSchema]),
  /** Absolute paths. The logit lens's direction is always tried too. */
  transports: z.array(z.string()).default([]),
  operation: z.enum(Object.keys(operations) as Operation[]).default('add'),
  /** Null is each row's first probe, or its first answer if it has no probes. */
  token: tokenChoice.nullable().default(null),
  /** What `swap` exchanges it with. Null is each row's first distractor, or else the first probe of the row that is its control. */
  swapWith: tokenChoice.nullable().default(null),
  /** The stream leaving each of these blocks is edited. Null is the middle third of the layers that all lanes have. */
  layers: bandSchema.nullable().default(null),
  /** `all` leaves BOS alone. A list holds labels, and positions that count BOS. */
  positions: z
    .union([z.enum(['last', 'all']), z.array(z.union([z.string(), z.int().nonnegative()])).min(1)])
    .default('last'),
  /** The one that the sentence and the example are about. It joins the curve. */
  strength: strength.default(1),
  /** The curve's other points. Zero is always one. */
  strengths: z.array(strength).max(40).default([0.25, 0.5, 1, 2]),
  /** Random directions for each lane. */
  draws: z.int().min(1).max(100).default(5),
  /** More probes to follow in the output. */
  track: z.array(z.string()).default([]),
  top: z.int().min(1).max(100).default(5),
  /** The row that is shown in full. Null is the first. */
  exampleRow: z.int().positive().nullable().default(null),
})

/** As a protocol's positions, but a word of digits is a position. */
export function parsePlaces(words?: readonly string[]): z.infer<typeof interveneRequestSchema>['positions'] {
  const places = parsePositions(words)
  return Array.isArray(places) ? places.map((word) => (/^\d{1,9}$/.test(word) ? Number(word) : word)) : places
}

/** Something that an edit does to the output at the last position. */
export interface Measure {
  /** `kl` is KL(before ‖ after). The others are the change in a token's log-probability. All are in nats. */
  kind: 'kl' | 'token' | 'swap-with' | 'answer' | 'tracked'
  /** Such as `log P(" Paris")`, or `log P(each row's answer)`. */
  label: string
}

/** The index of the measure that the sentence is about: the token that is added, removed or swapped in. */
export const mainMeasure = (operation: Operation): number => (operation === 'swap' ? 2 : 1)

/** One measure at one strength, as a mean over the prompts. One prompt has no intervals. */
export interface Effect {
  lane: Estimate
  /** Of random directions, in edits of the very sizes that the lane made: their mean, and each draw's own. */
  random: Estimate
  draws: number[]
  /** Paired differences: the lane less its random directions, and less the logit lane (null in that lane). */
  beyondRandom: Estimate
  beyondLogit: Estimate | null
}

export interface InterventionLane {
  name: string
  kind: LaneKind
  transport?: TransportInfo
  /** One point for each of `strengths`, with an effect for each of `measures`. */
  curve: { strength: number; effects: Effect[] }[]
  /** Each row's output at `strength`. Its `kl` is from the output before. */
  outputs: LensCell[]
}

/** One row, read through the logit lens and each transport, before and after the edit at `strength`. */
export interface InterventionExample {
  row: number
  tokens: Token[]
  edited: number[]
  /** `before`, each lane's direction by its name, then `random`: the first draw of the lane that the sentence is about. */
  conditions: string[]
  /** At the last few edited positions, and the last of all. In these lanes, `positions` has a cell for each condition. */
  readouts: { position: number; lanes: LensLane[] }[]
}

/** The sentence is about the first fitted lane, or the logit lane if there is none. */
export interface InterveneResult extends Findings {
  operation: Operation
  layers: number[]
  strength: number
  /** Ascending. */
  strengths: number[]
  /** `kl`, and then one for each entry of an output's `tracked`. */
  measures: Measure[]
  /** The logit lane first. */
  lanes: InterventionLane[]
  rows: { row: number; text: string; token: Token; swapWith: Token | null; before: LensCell }[]
  example: InterventionExample
  resampling: Resampling
  notes: PromptNotes
}
