import { z } from 'zod'
import type { Run, RunSummary } from './runs'

export const papers = { a4: 'A4', letter: 'Letter' } as const

const noteSchema = z.strictObject({ heading: z.string(), text: z.string() })
export type Note = z.infer<typeof noteSchema>

/** How a project's report is composed. A part is a run's id, or a note. */
export const reportPlanSchema = z.strictObject({
  /** Empty for the project's name. */
  title: z.string().default(''),
  paper: z.enum(['a4', 'letter']).default('a4'),
  parts: z.array(z.union([z.int(), noteSchema])).default([]),
  leftOut: z.array(z.int()).default([]),
})
export type ReportPlan = z.infer<typeof reportPlanSchema>

/** Every run and note, in the report's order. A run that the plan has not met goes last, so none is missed unasked. */
export function arrange({ parts }: ReportPlan, runs: readonly RunSummary[]): ReportPlan['parts'] {
  const unplaced = new Set(runs.map(({ id }) => id).toReversed())
  return [...parts.filter((part) => typeof part !== 'number' || unplaced.delete(part)), ...unplaced]
}

export interface ReportedRun {
  run: Run
  command: string
}

export interface Report {
  title: string
  paper: ReportPlan['paper']
  parts: (ReportedRun | Note)[]
  /** The project's runs that are not among the parts. */
  leftOut: number
}
