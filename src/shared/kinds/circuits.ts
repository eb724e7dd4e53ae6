import { z } from 'zod'
import { ablations, circuitSchema, metrics, patchSites, type Ablation, type Metric, type PatchSites } from '../circuits'
import { promptSetSchema, type PromptNotes } from '../prompts'
import { commonRequestSchema, type Findings, type Interval, type Resampling, type Titles } from './common'

export const patchRequestSchema = commonRequestSchema.extend({
  kind: z.literal('patch'),
  prompts: promptSetSchema,
  sites: z.enum(patchSites).default('heads'),
  metric: z.enum(metrics).default('logit-diff'),
})

export const recoverRequestSchema = commonRequestSchema.extend({
  kind: z.literal('recover'),
  prompts: promptSetSchema,
  circuits: z.array(circuitSchema).min(1),
  ablation: z.enum(ablations).default('resample'),
  /** Random circuits drawn to match each listed one. */
  randomCircuits: z.int().min(1).max(100).default(2),
})

export interface PatchResult extends Findings {
  sites: PatchSites
  metric: Metric
  promptCount: number
  cleanLogitDiff: number
  corruptLogitDiff: number
  /** The chosen metric in the two runs. */
  cleanMetric: number
  corruptMetric: number
  /** A name for each column: a head, the MLP, or a position. */
  columns: string[]
  /** `[layer][column]`. Null where the two runs do not differ. */
  recovery: (number | null)[][]
  intervals: (Interval | null)[][]
  resampling: Resampling
  notes: PromptNotes
}

export type Reading = 'misses the main path' | 'partial' | 'most of the margin' | 'reproduces it' | 'overshoots'

/** A ratio whose denominator is zero is null. */
export interface ScoredCircuit {
  name: string
  role: 'listed' | 'empty' | 'random'
  /** For a random circuit, the listed one whose size and labels it has. */
  matches?: string
  nodes: string[]
  keepMlps: boolean
  size: number
  logitDiff: number
  recovery: number | null
  interval: Interval | null
  unstable: boolean
  gap: number | null
  normalizedRecovery: number | null
  patchedRecovery: number | null
  centredRecovery: number | null
  centredAnswerRecovery: number | null
  biasFreeRecovery: number | null
  kl: number
  topAgreement: number
  probDiff: number
  reading: Reading | null
}

export interface RecoverResult extends Findings {
  ablation: Ablation
  promptCount: number
  fullLogitDiff: number
  fullProbDiff: number
  /** In leaderboard order. */
  circuits: ScoredCircuit[]
  resampling: Resampling
  notes: PromptNotes
}

export const circuitRequestSchemas = [patchRequestSchema, recoverRequestSchema] as const

export interface CircuitResults {
  patch: PatchResult
  recover: RecoverResult
}

export const circuitTitles: Titles<z.infer<(typeof circuitRequestSchemas)[number]>> = {
  patch: ({ sites, prompts }) =>
    `Patching ${{ heads: 'heads', mlps: 'MLPs', residual: 'the residual stream' }[sites]} on ${prompts.name}`,
  recover: ({ prompts, ablation }) => `Leaderboard on ${prompts.name}, ${ablation} ablation`,
}
