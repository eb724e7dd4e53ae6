// The contract of the lens views: their orders, their calls and their settings.
import { z } from 'zod'
import { compareRequestSchema, lensRequestSchema } from '../requests'
import type { ResultOf } from '../results'
import { call, fromSettings, id } from './call'

export const lensViewTitles = { lenses: 'Lenses', transports: 'Transports', compare: 'Compare' } as const

export const lensOrderSchema = lensRequestSchema.omit(fromSettings).extend({ transports: z.array(id).default([]) })
export type LensOrder = z.input<typeof lensOrderSchema>

export const lensOrders = [
  lensOrderSchema,
  compareRequestSchema.omit(fromSettings).extend({ prompts: id, transports: z.array(id).min(1) }),
] as const

export const lensCalls = {
  lens: call(lensOrderSchema).returns<ResultOf<'lens'>>(),
  storeLens: call(lensOrderSchema).returns<number>(),
}

export interface LensSettings {
  /** The last lens that was shown. */
  lens: z.output<typeof lensOrderSchema> | null
}
export const lensDefaults: LensSettings = { lens: null }
