// What discovery searches among, and what each method gives.
import { componentName, type CircuitNode } from '@shared/circuits'
import type { RequestOf } from '@shared/requests'
import type { Flag } from '@shared/results'
import type { Context, Model } from '../../model/model'
import { range } from '../../tensor/shape'
import { edgeMembers, graphOf, type Members } from '../members'
import type { Pair } from '../pairs'

/** A model's edges, or its nodes, each by a number. */
export interface Space {
  unit: 'nodes' | 'edges'
  items: number[]
  name(item: number): string
  circuit(items: readonly number[]): Members
}

export interface Ranking {
  /** Every item, the most important first. */
  order: number[]
  /** By item. Positive is helpful. */
  scores?: Float64Array
  /** Where the method itself stops, if it does. */
  size?: number
  /** Where it could not use all the finding prompts: those that it did. */
  used?: { pairs: Pair[]; flag: Flag }
}

export type Method = (context: Context, space: Space, pairs: Pair[], request: RequestOf<'discover'>) => Promise<Ranking>

export function edgeSpace(model: Model): Space {
  const graph = graphOf(model)
  return { unit: 'edges', items: graph.allEdges(), name: (edge) => graph.name(edge), circuit: edgeMembers }
}

/** A node goes by its number as a source, and is kept at every position. */
export function nodeSpace(model: Model, keepMlps: boolean): Space {
  const graph = graphOf(model)
  const nodeOf = (item: number): CircuitNode => ({ ...graph.component(item), label: null })
  return {
    unit: 'nodes',
    items: range(1, graph.sources.length).filter((item) => !keepMlps || nodeOf(item).part !== 'mlp'),
    name: (item) => componentName(nodeOf(item)),
    circuit: (items) => ({ keepMlps, nodes: items.map(nodeOf) }),
  }
}

/** By size, since a part that works against the answer belongs to the mechanism too. */
export const byAbsoluteScore = ({ items }: Space, scores: Float64Array): Ranking => ({
  order: items.toSorted((a, b) => Math.abs(scores[b]!) - Math.abs(scores[a]!)),
  scores,
})

export const nothingToFind =
  'The clean and corrupt runs score the same, so no part can be ranked. Use corrupt prompts that change the answer.'
