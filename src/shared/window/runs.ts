import { z } from 'zod'
import { changesSchema } from '../request-settings'
import type { Run, RunSummary } from '../runs'
import { call, id, nothing } from './call'

const runId = z.int().positive()

export const rerunSchema = z.strictObject({
  run: runId,
  changes: changesSchema.default({}),
  /** Whether to use the project's present model in place of the run's. */
  onPresentModel: z.boolean().default(false),
  /** Other prompts to use. */
  prompts: id.optional(),
})
export type Rerun = z.output<typeof rerunSchema>

export const runCalls = {
  getRun: call(runId).returns<Run>(),
  /** The command that repeats it, and a sentence for each of its inputs that has changed since. */
  traceRun: call(runId).returns<{ command: string; changed: string[] }>(),
  annotateRun: call(
    z.strictObject({ run: runId, tags: z.array(z.string().min(1)).optional(), note: z.string().optional() }),
  ).returns<unknown>(),
  /** Returns the job's id. */
  rerun: call(rerunSchema).returns<number>(),
  /** Saves it whole, as JSON. Returns the file. */
  exportRun: call(runId).returns<string | null>(),
  deleteRuns: call(z.array(runId)).returns<unknown>(),
  restoreRuns: call(z.array(runId)).returns<unknown>(),
  listDeletedRuns: call(nothing).returns<RunSummary[]>(),
}
