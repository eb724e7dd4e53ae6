import type { Work } from '@shared/progress'
import type { TransportResults } from '@shared/results'
import type { ExportType } from '@shared/transports'
import type { Checkpoint } from '../model/checkpoint'
import type { RunMethods } from '../model/model'
import { importTransport } from './exchange/import'
import { fit } from './fit'
import { mergeShards } from './fit/merge'
import { compareTransports, layerSingularValues, measureTransport } from './measure/measures'
import { readStored, writeTransport } from './stored'
import { readTransport } from './transport-file'

export const transportRuns: RunMethods<keyof TransportResults> = { fit }

/** Calls that work on transport files, and need no weights. Every `path` is absolute, and in our own format. */
export const transportCalls = (checkpointOf: (source: string, work: Work) => Promise<Checkpoint>) => ({
  /** The `path` for whatever a user names: a file in any format, a tuned lens's folder, or an `hf://` address. */
  importTransport: ({ source }: { source: string }, work: Work) => importTransport(source, work),
  /** Refuses a transport that was made for another model. */
  describeTransport: async ({ model, path }: { model: string; path: string }, work: Work) =>
    (await readTransport(path, (await checkpointOf(model, work)).info)).info,
  async copyTransport({ path, out }: { path: string; out: string }) {
    const stored = await readStored(path)
    return writeTransport(out, stored, stored.info)
  },
  /** `out` becomes a `.pt` file for a Jacobian, and a folder for a tuned lens. Returns the format's name. */
  exportTransport: async ({ path, out, type }: { path: string; out: string; type: ExportType }) =>
    (await import('./exchange/export')).exportTransport(path, out, type),
  mergeShards: ({ paths, out }: { paths: string[]; out: string }, work: Work) => mergeShards(paths, out, work),
  measureTransport: ({ path }: { path: string }) => measureTransport(path),
  compareTransports: ({ path, other }: { path: string; other: string }) => compareTransports(path, other),
  /** One layer's, largest first. The time grows as the cube of the width, so the answers are remembered. */
  singularValues: ({ path, layer }: { path: string; layer: number }, work: Work) =>
    layerSingularValues(path, layer, work),
})
