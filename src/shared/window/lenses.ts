// The contract of the lens views: their orders, their calls, their settings and what they see of a project.
import { z } from 'zod'
import type { Protocol, Standing } from '../protocols'
import { compareRequestSchema, interveneRequestSchema, lensRequestSchema } from '../requests'
import type { ResultOf } from '../results'
import { call, fromSettings, id, nothing } from './call'

export const lensViewTitles = {
  lenses: 'Lenses',
  transports: 'Transports',
  compare: 'Compare',
  intervene: 'Intervene',
} as const

export const lensOrderSchema = lensRequestSchema
  .omit({ ...fromSettings, held: true })
  .extend({ transports: z.array(id).default([]) })
export type LensOrder = z.input<typeof lensOrderSchema>

const compareOrderSchema = compareRequestSchema
  .omit(fromSettings)
  .extend({ prompts: id, transports: z.array(id).min(1) })
export type CompareOrder = z.input<typeof compareOrderSchema>

export const interveneOrderSchema = interveneRequestSchema
  .omit(fromSettings)
  .extend({ input: z.union([z.string(), z.object({ set: id })]), transports: z.array(id).default([]) })

export const lensOrders = [lensOrderSchema, compareOrderSchema, interveneOrderSchema] as const

export const lensCalls = {
  /** A `preview` is a part of what the user asked for, so it does not become the project's last lens. */
  lens: call(lensOrderSchema.extend({ held: lensRequestSchema.shape.held, preview: z.boolean().optional() })).returns<
    ResultOf<'lens'>
  >(),
  storeLens: call(lensOrderSchema).returns<number>(),
  /** Returns its id, which is its hash. */
  saveProtocol: call(compareOrderSchema).returns<string>(),
  queueProtocol: call(id).returns<number>(),
  queueComparisonAgain: call(z.object({ run: z.int().positive(), transports: z.array(id).min(1) })).returns<number>(),
  importProtocol: call(nothing).returns<string | null>(),
  exportProtocol: call(id).returns<string | null>(),
}

export interface LensSettings {
  /** The last lens that was shown. */
  lens: z.output<typeof lensOrderSchema> | null
}
export const lensDefaults: LensSettings = { lens: null }

export interface SavedProtocol extends Omit<Protocol, 'prompts'> {
  id: string
  name: string
  /** The id of its prompt set. */
  prompts: string
  standing: Standing
}

export interface LensHoldings {
  /** Newest first. */
  protocols: SavedProtocol[]
}
