import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { RequestOf } from '@shared/requests'
import type { ScoredCircuit } from '@shared/results'
import { RandomStream } from '../../random/stream'
import { range } from '../tensor/shape'
import { randomLike, readNodes, type CircuitNode } from './nodes'
import type { Pair } from './pairs'

/** A row of the leaderboard, before it is scored. */
export interface Entrant extends Pick<ScoredCircuit, 'name' | 'role' | 'matches' | 'keepMlps'> {
  nodes: CircuitNode[]
}

/** The listed circuits, an empty one for each `keepMlps` among them, and random ones to match each. */
export function entrantsOf(request: RequestOf<'recover'>, model: ModelInfo, pairs: readonly Pair[]): Entrant[] {
  const listed = request.circuits.map((circuit): Entrant => {
    return { name: circuit.name, role: 'listed', keepMlps: circuit.keepMlps, nodes: readNodes(circuit, model, pairs) }
  })
  const empty = [...new Set(listed.map(({ keepMlps }) => keepMlps))].map((keepMlps, index): Entrant => {
    const name = index === 0 ? 'empty' : keepMlps ? 'empty-with-mlps' : 'empty-without-mlps'
    return { name, role: 'empty', keepMlps, nodes: [] }
  })
  let drawn = 0
  const random = listed.flatMap(({ name, keepMlps, nodes }) =>
    range(0, request.randomCircuits).map((draw): Entrant => {
      const moved = randomLike(nodes, model, new RandomStream(request.seed, 'circuit', name, draw))
      return { name: `random-${++drawn}`, role: 'random', matches: name, keepMlps, nodes: moved }
    }),
  )

  const entrants = [...listed, ...empty, ...random]
  const twice = entrants.find(({ name }, index) => entrants.findIndex((other) => other.name === name) < index)
  if (twice) throw new InputError(`Two rows of the leaderboard would be named "${twice.name}". Rename that circuit.`)
  return entrants
}
