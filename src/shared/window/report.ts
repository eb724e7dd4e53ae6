// What leaves the window as a file: the report, a chart or a table. Each call returns the file that it wrote.
import { z } from 'zod'
import { reportPlanSchema, type Report } from '../report'
import { call, nothing } from './call'

export const tableFormats = { csv: 'CSV', json: 'JSON', tex: 'LaTeX' } as const
export type TableFormat = keyof typeof tableFormats

export const chartFormats = { svg: 'SVG', png: 'PNG' } as const
export type ChartFormat = keyof typeof chartFormats

/** A number keeps its digits as they were shown. */
const cellSchema = z.union([z.string(), z.strictObject({ number: z.string().regex(/^-?\d+(\.\d+)?$/) })])
const tableSchema = z.strictObject({
  name: z.string(),
  header: z.array(z.string()),
  rows: z.array(z.array(cellSchema)),
})
export type Table = z.infer<typeof tableSchema>

export const reportCalls = {
  planReport: call(reportPlanSchema).returns<unknown>(),
  /** The report, cut to its first so many parts. */
  previewReport: call(z.int().positive()).returns<Report>(),
  exportReport: call(nothing).returns<string | null>(),
  saveTable: call(z.strictObject({ table: tableSchema, format: z.enum(['csv', 'json', 'tex']) })).returns<
    string | null
  >(),
  /** `content` is an SVG's text, or a PNG in base 64. */
  saveChart: call(z.strictObject({ name: z.string(), format: z.enum(['svg', 'png']), content: z.string() })).returns<
    string | null
  >(),
}
