// The contract of the Transports view: its order, its calls, and what it sees of a project.
import { z } from 'zod'
import { fitRequestSchema } from '../requests'
import { exportTypes, hubPrefix, type LayerMeasures, type LayerSimilarity, type TransportInfo } from '../transports'
import { call, fromSettings, id } from './call'

export const fitOrderSchema = fitRequestSchema.omit({ ...fromSettings, corpus: true, out: true, shard: true }).extend({
  transport: fitRequestSchema.shape.transport.default('jacobian'),
  sequences: z.int().min(1).default(100),
  extend: id.optional(),
})

const hubAddress = z.string().startsWith(hubPrefix, `An address on the hub starts with ${hubPrefix}`)

export const transportCalls = {
  queueFitOnFile: call(fitOrderSchema).returns<number | null>(),
  /** A tuned lens's folder is opened by either of its files. */
  addTransport: call(z.undefined()).returns<string | null>(),
  queueTransportDownload: call(hubAddress).returns<number>(),
  exportTransport: call(z.object({ id, type: z.enum(exportTypes) })).returns<string | null>(),
  measureTransport: call(id).returns<LayerMeasures[]>(),
  compareTransports: call(z.object({ id, other: id })).returns<LayerSimilarity[]>(),
  singularValues: call(z.object({ id, layer: z.int() })).returns<number[]>(),
}

export interface StoredTransport extends TransportInfo {
  id: string
  name: string
  /** ISO 8601. */
  addedAt: string
}

export interface TransportHoldings {
  /** Newest first. */
  transports: StoredTransport[]
}
