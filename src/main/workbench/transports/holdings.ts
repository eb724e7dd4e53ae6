// The transports that a project keeps, and how they get there.
import { basename, extname } from 'node:path'
import type { TransportHoldings } from '@shared/window/transports'
import type { Store } from '../../store/store'
import type { TransportSource } from '../../store/transports'
import type { NewRun } from '../perform'

export const fileStem = (path: string) => basename(path, extname(path))

export const transportHoldings = (store: Store): TransportHoldings => ({ transports: store.transports.list() })

/** The transports that a run used or made. */
export function transportsOf(run: NewRun): TransportSource[] {
  if (run.kind === 'fit') {
    const { sequences, transport } = run.result
    const name = `${transport.kind} on ${run.request.corpus.name}, ${sequences} ${sequences === 1 ? 'sequence' : 'sequences'}`
    return [{ path: run.request.out, info: transport, name }]
  }
  if (run.kind !== 'lens' && run.kind !== 'compare' && run.kind !== 'intervene') return []
  // Fitted lanes come in the order of the request's transports.
  const infos = run.result.lanes.flatMap((lane) =>
    lane.kind !== 'random-j' && 'transport' in lane && lane.transport ? [lane.transport] : [],
  )
  return run.request.transports.map((path, index) => ({ path, info: infos[index]!, name: fileStem(path) }))
}
