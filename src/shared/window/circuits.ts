// The contract of the prompt and circuit views: their orders, their calls, and what they see of a project.
import { z } from 'zod'
import type { Circuit } from '../circuits'
import { taskOriginSchema, type InspectedPrompt, type PromptSet } from '../prompts'
import { patchRequestSchema, recoverRequestSchema } from '../requests'
import { call, fromSettings, id, nothing } from './call'

export const circuitViewTitles = { patching: 'Patching', leaderboard: 'Leaderboard' } as const

export const circuitOrders = [
  patchRequestSchema.omit(fromSettings).extend({ prompts: id }),
  recoverRequestSchema.omit(fromSettings).extend({ prompts: id, circuits: z.array(id).min(1) }),
] as const

export const circuitCalls = {
  importPrompts: call(z.strictObject({ exact: z.boolean() })).returns<PromptSetSummary | null>(),
  generatePrompts: call(taskOriginSchema).returns<PromptSetSummary>(),
  inspectPrompts: call(
    z.strictObject({ id, start: z.int().nonnegative(), count: z.int().min(1).max(500) }),
  ).returns<PromptPage>(),
  addCircuit: call(nothing).returns<string | null>(),
}

export interface PromptSetSummary extends Omit<PromptSet, 'rows'> {
  id: string
  count: number
  /** Whether every row has a corrupt prompt and answers, as patching and recovery need. */
  paired: boolean
  /** Whether any row has probes, as a comparison needs. */
  probed: boolean
}

export interface PromptPage {
  total: number
  rows: InspectedPrompt[]
}

export interface StoredCircuit extends Circuit {
  id: string
  /** Whether it comes with Lensbench. */
  published: boolean
}

export interface CircuitHoldings {
  /** Newest first. */
  promptSets: PromptSetSummary[]
  /** The published ones first. */
  circuits: StoredCircuit[]
}
