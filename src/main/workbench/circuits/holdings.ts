import type { Circuit } from '@shared/circuits'
import type { Run } from '@shared/runs'
import type { CircuitHoldings, StoredCircuit } from '@shared/window/circuits'
import { circuitId } from '../../store/circuits'
import type { Store } from '../../store/store'
import type { NewRun } from '../perform'
import { publishedCircuits } from '../published-circuits'

export function circuitsIn(store: Store): StoredCircuit[] {
  const published = publishedCircuits.map((circuit) => ({ ...circuit, id: circuitId(circuit), published: true }))
  const own = store.circuits.list().filter(({ id }) => !published.some((circuit) => circuit.id === id))
  return [...published, ...own.map((circuit) => ({ ...circuit, published: false }))]
}

export const circuitHoldings = (store: Store): CircuitHoldings => ({
  promptSets: store.promptSets.list(),
  circuits: circuitsIn(store),
})

/** The circuits that a run scored or found. */
export function circuitsOf(stored: NewRun): Circuit[] {
  const run = stored as Run
  if (run.kind === 'recover') return run.request.circuits
  if (run.kind === 'ablate') return [run.request.circuit]
  return run.kind === 'discover' ? [run.result.circuit] : []
}
