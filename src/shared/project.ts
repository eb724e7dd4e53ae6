// What the window sees of a project, and how it asks for work in one.
import { z } from 'zod'
import type { Circuit } from './circuits'
import type { DeviceChoice } from './devices'
import type { ModelInfo } from './models'
import type { InspectedPrompt, PromptSet } from './prompts'
import {
  compareRequestSchema,
  fitRequestSchema,
  lensRequestSchema,
  patchRequestSchema,
  recoverRequestSchema,
} from './requests'
import type { RunSummary } from './runs'
import type { TransportInfo } from './transports'

/** A prompt set, a transport or a circuit goes by the SHA-256 of its content, so adding one twice keeps one. */
const id = z.string()

// An order is a request that names things by id. The model, the device and BOS come from the project's settings.
const fromSettings = { model: true, device: true, bos: true } as const

export const lensOrderSchema = lensRequestSchema.omit(fromSettings).extend({ transports: z.array(id).default([]) })

export const fitOrderSchema = fitRequestSchema
  .omit({ ...fromSettings, corpus: true, out: true })
  .extend({ transport: fitRequestSchema.shape.transport.default('jacobian'), sequences: z.int().min(1).default(100) })

export const orderSchema = z.discriminatedUnion('kind', [
  lensOrderSchema,
  fitOrderSchema,
  compareRequestSchema.omit(fromSettings).extend({ prompts: id, transports: z.array(id).min(1) }),
  patchRequestSchema.omit(fromSettings).extend({ prompts: id }),
  recoverRequestSchema.omit(fromSettings).extend({ prompts: id, circuits: z.array(id).min(1) }),
])

/** Settings that have a default may be left out. */
export type Order = z.input<typeof orderSchema>
export type LensOrder = z.input<typeof lensOrderSchema>

export interface ProjectSettings {
  model: ModelInfo | null
  device: DeviceChoice
  bos: boolean
  /** The last lens that was shown. */
  lens: z.output<typeof lensOrderSchema> | null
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

export interface StoredTransport extends TransportInfo {
  id: string
  name: string
  /** ISO 8601. */
  addedAt: string
}

export interface StoredCircuit extends Circuit {
  id: string
  /** Whether it comes with Lensbench. */
  published: boolean
}

export interface ProjectPlace {
  folder: string
  name: string
}

/** Prompt sets, transports and runs come newest first. Circuits start with the published ones. */
export interface ProjectState extends ProjectPlace {
  settings: ProjectSettings
  promptSets: PromptSetSummary[]
  transports: StoredTransport[]
  circuits: StoredCircuit[]
  runs: RunSummary[]
}

export interface WorkbenchState {
  version: string
  project: ProjectState | null
  recentProjects: ProjectPlace[]
  modelFolders: string[]
}
