// The transports that a project keeps, and how they get there.
import { basename, extname } from 'node:path'
import type { TransportInfo } from '@shared/transports'
import type { LensHoldings } from '@shared/window/lenses'
import type { Store } from '../../store/store'
import type { TransportSource } from '../../store/transports'
import type { NewRun } from '../perform'

const fileStem = (path: string) => basename(path, extname(path))

export const lensHoldings = (store: Store): LensHoldings => ({ transports: store.transports.list() })

export async function copyTransport(store: Store, path: string, info: TransportInfo): Promise<void> {
  const source = { path, info, name: fileStem(path) }
  await store.transports.copyIn(source)
  store.transports.add(source)
}

/** The transports that a run used or made. */
export function transportsOf(run: NewRun): TransportSource[] {
  if (run.kind === 'fit') {
    const { sequences, transport } = run.result
    const name = `${run.request.corpus.name}, ${sequences} ${sequences === 1 ? 'sequence' : 'sequences'}`
    return [{ path: run.request.out, info: transport, name }]
  }
  if (run.kind !== 'lens' && run.kind !== 'compare') return []
  // Fitted lanes come in the order of the request's transports.
  const infos = run.result.lanes.flatMap((lane) =>
    lane.kind !== 'random-j' && 'transport' in lane && lane.transport ? [lane.transport] : [],
  )
  return run.request.transports.map((path, index) => ({ path, info: infos[index]!, name: fileStem(path) }))
}
