// The contract of the Prompts view.
import { z } from 'zod'
import { taskOriginSchema, type InspectedPrompt, type PromptSet } from '../prompts'
import type { TaskDefinition } from '../tasks'
import { call, id, nothing } from './call'

export const promptCalls = {
  importPrompts: call(
    z.strictObject({ exact: z.boolean(), years: z.boolean().default(false) }),
  ).returns<PromptSetSummary | null>(),
  generatePrompts: call(taskOriginSchema).returns<PromptSetSummary>(),
  addBuiltInPrompts: call(z.string()).returns<PromptSetSummary>(),
  listBuiltInPrompts: call(nothing).returns<string[]>(),
  openTask: call(nothing).returns<TaskDefinition | null>(),
  inspectPrompts: call(
    z.strictObject({ id, start: z.int().nonnegative(), count: z.int().min(1).max(500) }),
  ).returns<PromptPage>(),
}

export interface PromptSetSummary extends Omit<PromptSet, 'rows'> {
  id: string
  count: number
  /** Whether every row has a corrupt prompt and answers, as patching and recovery need. */
  paired: boolean
  /** Whether any row has probes, as a comparison needs. */
  probed: boolean
  /** The position labels that every row has. */
  labels: string[]
}

export interface PromptPage {
  total: number
  rows: InspectedPrompt[]
}
