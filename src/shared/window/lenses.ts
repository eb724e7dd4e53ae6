// The contract of the lens views: their orders, their calls, and what they see of a project.
import { z } from 'zod'
import { compareRequestSchema, fitRequestSchema, lensRequestSchema } from '../requests'
import type { ResultOf } from '../results'
import type { TransportInfo } from '../transports'
import { call, fromSettings, id, nothing } from './call'

export const lensViewTitles = { lenses: 'Lenses', transports: 'Transports', compare: 'Compare' } as const

export const lensOrderSchema = lensRequestSchema.omit(fromSettings).extend({ transports: z.array(id).default([]) })
export type LensOrder = z.input<typeof lensOrderSchema>

export const fitOrderSchema = fitRequestSchema
  .omit({ ...fromSettings, corpus: true, out: true })
  .extend({ transport: fitRequestSchema.shape.transport.default('jacobian'), sequences: z.int().min(1).default(100) })

export const lensOrders = [
  lensOrderSchema,
  fitOrderSchema,
  compareRequestSchema.omit(fromSettings).extend({ prompts: id, transports: z.array(id).min(1) }),
] as const

export const lensCalls = {
  lens: call(lensOrderSchema).returns<ResultOf<'lens'>>(),
  storeLens: call(lensOrderSchema).returns<number>(),
  queueFitOnFile: call(fitOrderSchema).returns<number | null>(),
  addTransport: call(nothing).returns<string | null>(),
}

export interface LensSettings {
  /** The last lens that was shown. */
  lens: z.output<typeof lensOrderSchema> | null
}
export const lensDefaults: LensSettings = { lens: null }

export interface StoredTransport extends TransportInfo {
  id: string
  name: string
  /** ISO 8601. */
  addedAt: string
}

export interface LensHoldings {
  /** Newest first. */
  transports: StoredTransport[]
}
