// What every kind of run has in its request and its result.
import { z } from 'zod'
import { deviceChoiceSchema, type DeviceName } from '../devices'
import type { ModelInfo } from '../models'

export const commonRequestSchema = z.object({
  /** A hub id, `id@revision`, or an absolute folder. */
  model: z.string().min(1),
  device: deviceChoiceSchema.default('auto'),
  bos: z.boolean().default(true),
  seed: z.int().default(0),
})

/** A title for each of these kinds of request. */
export type Titles<Request extends { kind: string }> = {
  [Kind in Request['kind']]: (request: Extract<Request, { kind: Kind }>) => string
}

/** A figure with its 95% interval. A single unit has no interval. */
export interface Estimate {
  value: number
  low: number | null
  high: number | null
}

export interface Contrast extends Estimate {
  p: number
}

export type Interval = [low: number, high: number]

/** Something that a reader must know before trusting a result. */
export interface Flag {
  code: string
  message: string
}

/** What was resampled for the intervals. */
export interface Resampling {
  unit: 'templates' | 'prompts'
  count: number
}

export interface RunContext {
  model: ModelInfo
  /** The device that really ran it. */
  device: DeviceName
  /** Whether BOS was really prepended. A model may have none. */
  bos: boolean
}

export interface Findings {
  /** What the result shows and what it does not, in plain words. */
  sentence: string
  flags: Flag[]
}
