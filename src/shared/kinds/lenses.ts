import { z } from 'zod'
import type { Token } from '../models'
import { promptSetSchema, type PromptNotes } from '../prompts'
import { randomFamilies, type RandomFamily, type TransportInfo } from '../transports'
import {
  commonRequestSchema,
  type Contrast,
  type Estimate,
  type Findings,
  type Resampling,
  type Titles,
} from './common'

const randomFamily = z.enum(Object.keys(randomFamilies) as RandomFamily[]).default('spectrum')
/** Absolute paths of transport files. */
const transports = z.array(z.string())

export const lensRequestSchema = commonRequestSchema.extend({
  kind: z.literal('lens'),
  prompt: z.string(),
  transports: transports.default([]),
  random: randomFamily,
  top: z.int().min(1).max(100).default(5),
  track: z.array(z.string()).default([]),
})

export const compareRequestSchema = commonRequestSchema.extend({
  kind: z.literal('compare'),
  prompts: promptSetSchema,
  transports: transports.min(1),
  /** The first and last layer of the band. Null is every layer that all lanes have. */
  layers: z.tuple([z.int().nonnegative(), z.int().nonnegative()]).nullable().default(null),
  random: randomFamily,
  draws: z.int().min(1).max(1000).default(20),
  /** In bits. */
  margin: z.number().positive().default(0.5),
})

export type LaneKind = 'logit' | 'jacobian' | 'tuned' | 'random-j'

export interface LensCell {
  top: (Token & { score: number; prob: number })[]
  /** One for each tracked probe: the best of its spellings in this cell. */
  tracked: (Token & { rank: number; score: number; prob: number })[]
}

export interface LensLane {
  name: string
  kind: LaneKind
  /** The fitted map, or the one that a Random-J lane was drawn from. */
  transport?: TransportInfo
  family?: RandomFamily
  layers: { layer: number; positions: LensCell[] }[]
}

export interface LensResult extends Findings {
  tokens: Token[]
  /** The probes behind each cell's `tracked`, in order. */
  probes: string[]
  lanes: LensLane[]
}

export type Verdict = 'adds' | 'comparable' | 'worse' | 'not-shown'

export interface RankedLane {
  name: string
  kind: LaneKind
  gain: Estimate
  prompts: { rank: number; controlRank: number }[]
}

export interface RandomLane {
  name: string
  kind: 'random-j'
  family: RandomFamily
  gain: Estimate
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
}

/** The judgement at the top is the first fitted lane's. */
export interface CompareResult extends Findings, Judgement {
  /** The logit lane, each fitted lane, then the first one's Random-J lane. */
  lanes: (RankedLane | FittedLane | RandomLane)[]
  /** The model's own output, for reference. */
  output: Pick<RankedLane, 'gain' | 'prompts'>
  /** The rows behind each lane's `prompts`. `controlRow` is null where a row has its own control. */
  rows: { row: number; controlRow: number | null }[]
  layers: number[]
  margin: number
  resampling: Resampling
  prespecified: boolean
  notes: PromptNotes
}

export const lensRequestSchemas = [lensRequestSchema, compareRequestSchema] as const

export interface LensResults {
  lens: LensResult
  compare: CompareResult
}

export const lensTitles: Titles<z.infer<(typeof lensRequestSchemas)[number]>> = {
  lens: ({ prompt }) => `Lens on “${prompt.length > 80 ? `…${prompt.slice(-80).toWellFormed()}` : prompt}”`,
  compare: ({ prompts }) => `Comparison on ${prompts.name}`,
}
