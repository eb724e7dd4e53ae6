import { z } from 'zod'
import type { Token } from '../models'
import { promptSetSchema, type PromptNotes } from '../prompts'
import { protocolSettingsSchema, randomFamilySchema, type ProtocolSettings, type Standing } from '../protocols'
import type { RandomFamily, TransportInfo } from '../transports'
import {
  commonRequestSchema,
  type Contrast,
  type Estimate,
  type Findings,
  type Resampling,
  type Titles,
} from './common'
import { interveneRequestSchema, type InterveneResult } from './interventions'

export * from './interventions'

/** Absolute paths of transport files. */
const transports = z.array(z.string())

export const lensRequestSchema = commonRequestSchema.extend({
  kind: z.literal('lens'),
  prompt: z.string(),
  transports: transports.default([]),
  random: randomFamilySchema,
  /** Which of `transports` get a Random-J lane, by index. Null is all of them. */
  randomOf: z.array(z.int().nonnegative()).nullable().default(null),
  top: z.int().min(1).max(100).default(5),
  /** Words, or token ids. */
  track: z.array(z.union([z.string(), z.int().nonnegative()])).default([]),
  /** Add the lane `logit-mid`, which reads the stream between each block's attention and its MLP. */
  mid: z.boolean().default(false),
  /** Continue the prompt greedily by this many tokens, and read them too. */
  generate: z.int().min(0).max(256).default(0),
  /** The ids of a whole earlier result with the same settings. Its cells are not sent again: see `joinLens`. */
  held: z.array(z.int()).optional(),
})

export const compareRequestSchema = commonRequestSchema.extend({
  kind: z.literal('compare'),
  prompts: promptSetSchema,
  transports: transports.min(1),
  ...protocolSettingsSchema.shape,
  /** The hash of the saved protocol that this run is meant to follow. A run that departs from it is flagged. */
  follows: z.string().optional(),
})

export type LaneKind = 'logit' | 'jacobian' | 'tuned' | 'random-j'

export interface LensCell {
  top: (Token & { score: number; prob: number })[]
  /** One for each tracked probe: the best of its spellings in this cell. */
  tracked: (Token & { rank: number; score: number; prob: number })[]
  /** Of the display distribution, in nats. */
  entropy: number
  /** KL(the model's output at this position ‖ this cell), in nats. */
  kl: number
}

export interface LensLane {
  name: string
  kind: LaneKind
  /** The fitted map, or the one that a Random-J lane was drawn from. */
  transport?: TransportInfo
  family?: RandomFamily
  /** Set where the lane reads between attention and the MLP, not the stream leaving each block. */
  site?: 'mid'
  layers: { layer: number; positions: LensCell[] }[]
}

export interface LensResult extends Findings {
  tokens: Token[]
  /** How many of `tokens` are the prompt's. The model wrote the rest. */
  promptLength: number
  /** The position of each layer's first cell: 0, unless the request had `held`. */
  firstPosition: number
  /** The probes behind each cell's `tracked`, in order: their text, and each as the request had it. */
  probes: string[]
  tracks: (string | number)[]
  /** `logit`, `logit-mid`, the fitted lanes, then their Random-J lanes. */
  lanes: LensLane[]
}

export type Verdict = 'adds' | 'comparable' | 'worse' | 'not-shown'

/** A Random-J lane's figures are means over its draws. */
export interface LaneFigures {
  gain: Estimate
  /** The gain if the search had only that layer. */
  byLayer: { layer: number; gain: Estimate }[]
  /** The shares of prompts, and of their controls, whose rank is at most `k`. */
  passAtK: { k: number; prompts: number; controls: number }[]
}

export interface PromptRanks {
  /** Under `mean-log` these are geometric means. */
  rank: number
  controlRank: number
  /** Where the search found the prompt's best rank. */
  layer: number
  position: number
}

export interface RankedLane extends LaneFigures {
  name: string
  kind: LaneKind
  prompts: PromptRanks[]
}

export interface RandomLane extends LaneFigures {
  name: string
  kind: 'random-j'
  family: RandomFamily
  /** Each draw's gain. */
  draws: number[]
}

export interface Judgement {
  contrast: Contrast
  shiftedContrast: Contrast
  /** How many of its draws the fitted lane's gain strictly exceeds. A place, not a p-value. */
  drawsBeaten: number
  verdict: Verdict
  sentence: string
}

export interface FittedLane extends RankedLane, Judgement {
  transport: TransportInfo
  random: RandomLane
  /** The logit lane plus this lane's mean shift of each token's score. */
  shifted: Pick<RankedLane, keyof LaneFigures | 'prompts'>
}

export interface ComparedRow {
  row: number
  template: string
  /** The prompt and its control, as they were fed. */
  text: string
  control: string
  /** Null where the row has its own control. */
  controlRow: number | null
  /** Those that have a single-token spelling, as written. */
  probes: string[]
}

export interface OtherComparison {
  id: number
  model: string
  verdict: Verdict
  contrast: number
  prespecified: boolean
}

/** The judgement at the top is the first fitted lane's. */
export interface CompareResult extends Findings, Judgement {
  /** The logit lane, each fitted lane, then the first one's Random-J lane. */
  lanes: (RankedLane | FittedLane | RandomLane)[]
  /** The model's own output, for reference. */
  output: Pick<RankedLane, 'gain' | 'prompts'>
  /** The rows behind each lane's `prompts`. */
  rows: ComparedRow[]
  layers: number[]
  margin: number
  resampling: Resampling
  protocol: ProtocolSettings & { hash: string }
  /** Only a project's record can show that a run was prespecified, so the project fills these in. */
  standing: Standing
  prespecified: boolean
  /** In the window and the report: the project's other comparisons that share a prompt with this one. */
  others?: OtherComparison[]
  notes: PromptNotes
}

export const lensRequestSchemas = [lensRequestSchema, compareRequestSchema, interveneRequestSchema] as const

export interface LensResults {
  lens: LensResult
  compare: CompareResult
  intervene: InterveneResult
}

const quoted = (prompt: string) => `“${prompt.length > 80 ? `…${prompt.slice(-80).toWellFormed()}` : prompt}”`

export const lensTitles: Titles<z.infer<(typeof lensRequestSchemas)[number]>> = {
  lens: ({ prompt }) => `Lens on ${quoted(prompt)}`,
  compare: ({ prompts }) => `Comparison on ${prompts.name}`,
  intervene: ({ input, operation }) =>
    `Intervention (${operation}) on ${typeof input === 'string' ? quoted(input) : input.name}`,
}
