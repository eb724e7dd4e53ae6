// The columns of a patching grid: which head each one patches, and where.
import { headSites, type PatchPlaces, type PatchSites } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { PatchColumn } from '@shared/results'
import type { Model } from '../model/model'
import { range } from '../tensor/shape'
import type { Pair } from './pairs'

export interface Column extends PatchColumn {
  name: string
  /** Null for all positions at once. */
  positionIn(pair: Pair): number | null
}

type Place = Pick<Column, 'place' | 'label' | 'positionIn'>

const oddLength = (pairs: readonly Pair[]) => pairs.find(({ clean }) => clean.length !== pairs[0]!.clean.length)

function byPosition({ tokenizer }: Model, pairs: readonly Pair[]): Place[] {
  const [first, odd] = [pairs[0]!, oddLength(pairs)]
  if (odd) {
    throw new InputError(
      `Row ${first.row} has ${first.clean.length} tokens and row ${odd.row} has ${odd.clean.length}, so their ` +
        'positions do not line up. Patch by label, or use prompts of one length.',
    )
  }
  return first.clean.map((id, position) => {
    const label = Object.keys(first.positions).find((name) => pairs.every((pair) => pair.positions[name] === position))
    const shared = pairs.every(({ clean }) => clean[position] === id) ? tokenizer.token(id).text : ''
    return { place: `${position} ${label ?? shared}`.trimEnd(), label: label ?? null, positionIn: () => position }
  })
}

/** The labels that every prompt has, in the order of the first prompt. */
function byLabel(_: Model, pairs: readonly Pair[]): Place[] {
  const { positions } = pairs[0]!
  return Object.keys(positions)
    .filter((label) => pairs.every((pair) => Object.hasOwn(pair.positions, label)))
    .sort((a, b) => positions[a]! - positions[b]!)
    .map((label) => ({ place: label, label, positionIn: (pair) => pair.positions[label]! }))
}

const places: Record<PatchPlaces, typeof byLabel> = {
  all: () => [{ place: null, label: null, positionIn: () => null }],
  position: byPosition,
  label: byLabel,
}

/** The whole stream at all positions would only give the other run. */
export const usualPlaces = (sites: PatchSites, pairs: readonly Pair[]): PatchPlaces =>
  sites !== 'residual' ? 'all' : oddLength(pairs) ? 'label' : 'position'

export function columnsOf(model: Model, sites: PatchSites, by: PatchPlaces, pairs: readonly Pair[]): Column[] {
  const heads = headSites.some((name) => name === sites) ? range(0, model.info.heads) : [null]
  const whole = sites === 'mlps' ? 'MLP' : sites
  return places[by](model, pairs).flatMap((at) =>
    heads.map((head) => {
      const name = [head, at.place].filter((part) => part !== null).join(' at ') || whole
      return { ...at, head, name }
    }),
  )
}
