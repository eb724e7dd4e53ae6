import { z } from 'zod'
import type { TransportInfo } from '../transports'
import { commonRequestSchema, type Findings, type Titles } from './common'

export const fitRequestSchema = commonRequestSchema.extend({
  kind: z.literal('fit'),
  transport: z.literal('jacobian'),
  /** `texts` are the sequences to fit on, all of them. `path` is null for the built-in corpus. */
  corpus: z.object({ name: z.string(), path: z.string().nullable(), texts: z.array(z.string()) }),
  tokens: z.int().min(2).default(128),
  skipFirst: z.int().nonnegative().default(16),
  checkpointSeconds: z.number().nonnegative().default(30),
  /** Absolute path of the file to write. */
  out: z.string(),
})

export interface FitResult extends Findings {
  sequences: number
  skipped: number
  resumedFrom: number
  transport: TransportInfo
}

export const transportRequestSchemas = [fitRequestSchema] as const

export interface TransportResults {
  fit: FitResult
}

export const transportTitles: Titles<z.infer<(typeof transportRequestSchemas)[number]>> = {
  fit: ({ corpus }) => `Jacobian fit on ${corpus.name}`,
}
