import type { Ablation, Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { ScoredCircuit } from '@shared/results'
import { RandomStream } from '../../random/stream'
import type { Model } from '../model/model'
import { range } from '../tensor/shape'
import { emptyLike, promptHash, randomLike, readMembers, type Members } from './members'
import type { Pair } from './pairs'

/** A row of the leaderboard, before it is scored. */
export interface Entrant extends Pick<ScoredCircuit, 'name' | 'role' | 'matches' | 'inSample'> {
  members: Members
}

/** Circuits of one kind share an empty circuit. */
export const kindOf = ({ edges, keepMlps }: Members): string =>
  edges ? 'edges' : keepMlps ? 'with-mlps' : 'without-mlps'

export function foundOnCount({ foundOn }: Circuit, pairs: readonly Pair[]): number {
  const seen = new Set(foundOn)
  return seen.size === 0 ? 0 : pairs.filter((pair) => seen.has(promptHash(pair))).length
}

/** The listed circuits, an empty one for each kind among them, and random ones to match each. */
export function entrantsOf(
  circuits: readonly Circuit[],
  { ablation, randomCircuits, seed }: { ablation: Ablation; randomCircuits: number; seed: number },
  model: Model,
  pairs: readonly Pair[],
): Entrant[] {
  const listed = circuits.map((circuit): Entrant => {
    const members = readMembers(circuit, model, pairs, ablation)
    return { name: circuit.name, role: 'listed', inSample: foundOnCount(circuit, pairs) > 0, members }
  })
  const empty = [...Map.groupBy(listed, ({ members }) => kindOf(members))].map(([kind, [first]], index): Entrant => {
    const name = index === 0 ? 'empty' : `empty-${kind}`
    return { name, role: 'empty', inSample: false, members: emptyLike(first!.members) }
  })
  let drawn = 0
  const random = listed.flatMap(({ name, members }) =>
    range(0, randomCircuits).map((draw): Entrant => {
      const own = randomLike(members, model, new RandomStream(seed, 'circuit', name, draw))
      return { name: `random-${++drawn}`, role: 'random', matches: name, inSample: false, members: own }
    }),
  )

  const entrants = [...listed, ...empty, ...random]
  const twice = entrants.find(({ name }, index) => entrants.findIndex((other) => other.name === name) < index)
  if (twice) throw new InputError(`Two rows of the leaderboard would be named "${twice.name}". Rename that circuit.`)
  return entrants
}
