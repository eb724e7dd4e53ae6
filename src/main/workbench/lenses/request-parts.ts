import type { WholeOrder } from '@shared/project'
import type { Store } from '../../store/store'

/** The prompts of an intervention's request. */
export const lensParts = (store: Store, order: WholeOrder) =>
  order.kind === 'intervene' && typeof order.input !== 'string' ? { input: store.promptSets.get(order.input.set) } : {}
