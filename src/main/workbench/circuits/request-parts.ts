import type { Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { WholeOrder } from '@shared/project'
import type { Store } from '../../store/store'
import { circuitsIn } from './holdings'

function circuitWith(id: string, store: Store): Circuit {
  const circuit = circuitsIn(store).find((circuit) => circuit.id === id)
  if (!circuit) throw new InputError('That circuit is not in this project. Choose another.')
  return circuit
}

/** The prompts and the circuits of an order's request. */
export const circuitParts = (store: Store, order: WholeOrder) => ({
  ...('prompts' in order && { prompts: store.promptSets.get(order.prompts) }),
  ...('circuits' in order && { circuits: order.circuits.map((id) => circuitWith(id, store)) }),
  ...(order.kind === 'ablate' && { circuit: circuitWith(order.circuit, store) }),
  ...(order.kind === 'discover' && order.heldOut && { heldOut: store.promptSets.get(order.heldOut) }),
})
