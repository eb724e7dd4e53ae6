import type { Work } from '@shared/progress'
import type { TransportResults } from '@shared/results'
import type { Checkpoint } from '../model/checkpoint'
import type { RunMethods } from '../model/model'
import { fit } from './fit'
import { readTransport } from './transport-file'

export const transportRuns: RunMethods<keyof TransportResults> = { fit }

/** Calls that work on transport files, and need no weights. */
export const transportCalls = (checkpointOf: (source: string, work: Work) => Promise<Checkpoint>) => ({
  /** Refuses a transport that was made for another model. */
  describeTransport: async ({ model, path }: { model: string; path: string }, work: Work) =>
    (await readTransport(path, (await checkpointOf(model, work)).info)).info,
})
