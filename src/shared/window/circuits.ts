// The contract of the circuit views: their orders, their calls, and what they see of a project.
import { z } from 'zod'
import { circuitFormats, circuitSchema, type Circuit, type OpenedCircuit } from '../circuits'
import {
  ablateRequestSchema,
  attentionRequestSchema,
  attributeRequestSchema,
  checkRequestSchema,
  discoverRequestSchema,
  patchRequestSchema,
  previewRequestSchema,
  recoverRequestSchema,
} from '../requests'
import type { CircuitDifference, ResultOf } from '../results'
import { call, fromSettings, id, nothing } from './call'
import type { PromptSetSummary } from './prompts'

export const circuitViewTitles = {
  patching: 'Patching',
  circuits: 'Circuits',
  discovery: 'Discovery',
  leaderboard: 'Leaderboard',
} as const

const checkOrder = checkRequestSchema.omit(fromSettings).extend({ prompts: id })

export const circuitOrders = [
  checkOrder,
  patchRequestSchema.omit(fromSettings).extend({ prompts: id }),
  attributeRequestSchema.omit(fromSettings).extend({ prompts: id }),
  recoverRequestSchema.omit(fromSettings).extend({ prompts: id, circuits: z.array(id).min(1) }),
  ablateRequestSchema.omit(fromSettings).extend({ prompts: id, circuit: id }),
  discoverRequestSchema.omit(fromSettings).extend({ prompts: id, heldOut: id.optional() }),
] as const

/** A quick look takes only a set's first rows. */
const firstRows = { prompts: id, rows: z.int().positive() }
export const glanceSchema = z.discriminatedUnion('kind', [
  checkOrder.extend(firstRows),
  previewRequestSchema.omit(fromSettings).extend(firstRows),
])
export type Glance = z.output<typeof glanceSchema>

export const circuitCalls = {
  /** These two are not stored, and do not wait for jobs. */
  checkTask: call(glanceSchema.options[0]).returns<ResultOf<'check'>>(),
  previewCircuit: call(glanceSchema.options[1]).returns<ResultOf<'preview'>>(),
  /** On the model and the prompts of a stored run. */
  readAttention: call(
    attentionRequestSchema.pick({ layer: true, head: true, row: true }).extend({ run: z.int() }),
  ).returns<ResultOf<'attention'>>(),
  compareCircuits: call(
    z.strictObject({ run: z.int(), names: z.tuple([z.string(), z.string()]) }),
  ).returns<CircuitDifference>(),
  openCircuit: call(nothing).returns<OpenedCircuit | null>(),
  /** Gives its id. */
  keepCircuit: call(circuitSchema).returns<string>(),
  removeCircuit: call(id).returns<undefined>(),
  exportCircuit: call(
    z.strictObject({ circuit: circuitSchema, format: z.enum(circuitFormats), run: z.int().optional() }),
  ).returns<string | null>(),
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
