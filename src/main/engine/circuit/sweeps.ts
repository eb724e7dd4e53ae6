// A sweep is a layer × column grid of single patches. Each cell is a variant on each prompt where it can matter.
import type { Direction, PatchSites } from '@shared/circuits'
import type { EditableSite } from '../model/forward/block'
import { range } from '../tensor/shape'
import type { Column } from './columns'
import type { Pair } from './pairs'
import type { Variant } from './patcher'
import type { Receiver } from './paths'

export interface Sweep {
  sites: PatchSites
  direction: Direction
  layers: number
  columns: Column[]
  /** Null unless it patches paths. */
  receivers: Receiver[] | null
}

export const patchedSite = {
  heads: 'z',
  queries: 'query',
  keys: 'key',
  values: 'value',
  patterns: 'pattern',
  attention: 'attention',
  mlps: 'mlp',
  residual: 'residual',
} as const satisfies Record<PatchSites, EditableSite>

/** What later positions read within the same block. */
const readByOthers: EditableSite[] = ['residual', 'key', 'value']

/** The positions to compute. None, if the patch cannot change the last position's logits. */
function positionsFor({ sites, layers, receivers }: Sweep, layer: number, at: number | null, pair: Pair): number[] {
  const last = pair.clean.length - 1
  const first = at ?? pair.firstDifference
  if (first < pair.firstDifference || first > last) return []
  if (receivers?.length) return receivers.some((receiver) => receiver.layer > layer) ? range(first, last + 1) : []
  if (!receivers && layer < layers - 1) return range(first, last + 1)
  // No later attention is computed, so nothing carries a change from one position to another.
  if (readByOthers.includes(patchedSite[sites])) return at === null ? range(first, last + 1) : [...new Set([at, last])]
  return (at ?? last) === last ? [last] : []
}

export function cellVariants(sweep: Sweep, pairs: readonly Pair[]): (Variant & { cell: number })[] {
  const { layers, columns, receivers } = sweep
  const patched = patchedSite[sweep.sites]
  // What comes before the patch in its block is the base's, and is not computed again.
  const headsStay = patched === 'z' || patched === 'attention' || patched === 'mlp'
  return pairs.flatMap((pair, prompt) =>
    range(0, layers * columns.length).flatMap((cell) => {
      const [firstLayer, column] = [Math.floor(cell / columns.length), columns[cell % columns.length]!]
      const at = column.positionIn(pair)
      const positions = positionsFor(sweep, firstLayer, at, pair)
      const source: Variant['source'] = (site, layer, position, head) => {
        if (layer > firstLayer) return receivers && site === 'z' ? 'base' : 'live'
        if (site === patched && head === (column.head ?? 0) && position === (at ?? position)) return 'donor'
        return site === 'z' && headsStay ? 'base' : 'live'
      }
      return positions.length > 0 ? [{ cell, prompt, firstLayer, positions, source }] : []
    }),
  )
}
