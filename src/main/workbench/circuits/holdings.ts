import { circuitSchema, type Circuit } from '@shared/circuits'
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

/** Gives its id. A leaderboard needs different names, so a circuit whose name is taken gets a number. */
export function keepCircuit(store: Store, circuit: Circuit): string {
  const held = circuitsIn(store)
  for (let copy = 1; ; copy++) {
    const named = { ...circuit, name: copy === 1 ? circuit.name : `${circuit.name} ${copy}` }
    const id = circuitId(named)
    if (held.some((other) => other.id === id)) return id
    if (!held.some(({ name }) => name === named.name)) return store.circuits.add(circuitSchema.parse(named))
  }
}
