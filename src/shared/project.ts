// What the window sees of a project, and how it asks for work in one.
import { z } from 'zod'
import type { DeviceChoice } from './devices'
import type { ModelInfo } from './models'
import type { ReportPlan } from './report'
import type { RunSummary } from './runs'
import { circuitOrders, type CircuitHoldings } from './window/circuits'
import { lensOrders, type LensHoldings, type LensSettings } from './window/lenses'
import { fitOrderSchema, type TransportHoldings } from './window/transports'

export const orderSchema = z.discriminatedUnion('kind', [...lensOrders, fitOrderSchema, ...circuitOrders])

/** Settings that have a default may be left out. */
export type Order = z.input<typeof orderSchema>
export type WholeOrder = z.output<typeof orderSchema>

export interface ProjectSettings extends LensSettings {
  /** Null is the folder's name. */
  name: string | null
  report: ReportPlan
  model: ModelInfo | null
  device: DeviceChoice
  bos: boolean
  /** While the example study is unfinished: the result of each step that has ended, by its title. */
  exampleStudy: Record<string, number | string | null> | null
}

export interface ProjectPlace {
  folder: string
  name: string
}

export interface ProjectState extends ProjectPlace, LensHoldings, TransportHoldings, CircuitHoldings {
  settings: ProjectSettings
  /** Newest first. */
  runs: RunSummary[]
}

export interface WorkbenchState {
  version: string
  project: ProjectState | null
  recentProjects: ProjectPlace[]
  modelFolders: string[]
}
