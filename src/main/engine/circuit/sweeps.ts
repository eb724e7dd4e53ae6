import type { PatchSites } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { EditableSite } from '../model/forward/block'
import type { Model } from '../model/model'
import { range } from '../tensor/shape'
import type { Pair } from './pairs'
import type { Part, Source } from './patcher'

/** A layer × column grid of single patches. */
export interface Sweep {
  site: EditableSite
  columns(model: Model, pairs: readonly Pair[]): string[]
  name(layer: number, column: number): string
  /** The positions at which the patch can matter. None, if it changes nothing. */
  positions(pair: Pair, column: number, inLastLayer: boolean): number[]
  /** Within the patched layer. What comes before the patch there is the base's, and is not computed again. */
  source(column: number, position: number, part: Part): Source
}

/** Nothing reads what the last block writes at an earlier position. */
const afterDifference = ({ clean, firstDifference }: Pair, _: number, inLastLayer: boolean) =>
  range(Math.max(firstDifference, inLastLayer ? clean.length - 1 : 0), clean.length)

function positionNames({ tokenizer }: Model, pairs: readonly Pair[]): string[] {
  const first = pairs[0]!
  const odd = pairs.find(({ clean }) => clean.length !== first.clean.length)
  if (odd) {
    throw new InputError(
      `Row ${first.row} has ${first.clean.length} tokens and row ${odd.row} has ${odd.clean.length}, so their ` +
        'positions do not line up. Patch the residual stream on prompts of one length.',
    )
  }
  return first.clean.map((id, position) => {
    const label = Object.keys(first.positions).find((name) => pairs.every((pair) => pair.positions[name] === position))
    const shared = pairs.every(({ clean }) => clean[position] === id) ? tokenizer.token(id).text : ''
    return `${position} ${label ?? shared}`.trimEnd()
  })
}

export const sweeps: Record<PatchSites, Sweep> = {
  heads: {
    site: 'z',
    columns: ({ info }) => range(0, info.heads).map(String),
    name: (layer, head) => `head ${layer}.${head}`,
    positions: afterDifference,
    source: (head, _, part) => (part === head ? 'donor' : typeof part === 'number' ? 'base' : 'live'),
  },
  mlps: {
    site: 'mlp',
    columns: () => ['MLP'],
    name: (layer) => `MLP ${layer}`,
    positions: afterDifference,
    source: (_, __, part) => (part === 'mlp' ? 'donor' : typeof part === 'number' ? 'base' : 'live'),
  },
  residual: {
    site: 'residual',
    columns: positionNames,
    name: (layer, position) => `the stream entering block ${layer} at position ${position}`,
    positions: ({ clean, firstDifference }, position, inLastLayer) => {
      if (position < firstDifference) return []
      return inLastLayer ? [...new Set([position, clean.length - 1])] : range(position, clean.length)
    },
    source: (patched, position, part) => (part === 'residual' && position === patched ? 'donor' : 'live'),
  },
}
