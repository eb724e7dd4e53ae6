import type { CircuitHoldings, StoredCircuit } from '@shared/window/circuits'
import { circuitId } from '../../store/circuits'
import type { Store } from '../../store/store'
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
