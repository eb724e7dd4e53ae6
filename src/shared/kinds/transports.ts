import { z } from 'zod'
import type { CurvePoint, HalvesAgreement, TransportInfo } from '../transports'
import { commonRequestSchema, type Findings, type Titles } from './common'

export const fitRequestSchema = commonRequestSchema.extend({
  kind: z.literal('fit'),
  transport: z.enum(['jacobian', 'tuned']),
  /** `texts` are the sequences to fit on, those of every shard. `path` is null for the built-in corpus. */
  corpus: z.object({ name: z.string(), path: z.string().nullable(), texts: z.array(z.string()) }),
  tokens: z.int().min(2).default(128),
  skipFirst: z.int().nonnegative().default(16),
  checkpointSeconds: z.number().nonnegative().default(30),
  /** Absolute path of the file to write. */
  out: z.string(),

  // For a Jacobian.
  /** Absolute path of a fit on the first of these sequences, to carry on from. */
  extend: z.string().optional(),
  /** Stop once the halves' relative difference is at most this at every layer, and the fit is not preliminary. */
  stopAt: z.number().positive().optional(),
  shard: z.object({ index: z.int().min(1), count: z.int().min(1) }).optional(),

  // For a tuned lens.
  epochs: z.int().min(1).default(1),
  learningRate: z.number().positive().default(1),
})

/** A fit's `Progress.partial`: a Jacobian's halves, or a tuned lens's held-out curve. */
export interface FitPartial {
  fit: { halves: HalvesAgreement[] } | { curve: CurvePoint[] }
}

export interface MergeResult extends Findings {
  sequences: number
  skipped: number
  transport: TransportInfo
}

export interface FitResult extends MergeResult {
  /** What was done before this start: a Jacobian's sequences, or a tuned lens's steps. */
  resumedFrom: number
}

export const transportRequestSchemas = [fitRequestSchema] as const

export interface TransportResults {
  fit: FitResult
}

export const transportTitles: Titles<z.infer<(typeof transportRequestSchemas)[number]>> = {
  fit: ({ transport, corpus, shard }) =>
    `${transport === 'tuned' ? 'Tuned lens' : 'Jacobian'} fit on ${corpus.name}` +
    (shard ? `, shard ${shard.index} of ${shard.count}` : ''),
}
