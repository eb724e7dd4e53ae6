import type { LensLane, LensResult } from './kinds/lenses'
import { randomFamilies } from './transports'

export interface Claim {
  supports: string
  doesNotSupport: string
}

/** What one cell shows, and what it does not. Null where the lane has no such cell. */
export function claimFor(lane: LensLane, layer: number, position: number): Claim | null {
  const top = lane.layers.find((own) => own.layer === layer)?.positions[position]?.top[0]
  if (!top) return null
  const token = JSON.stringify(top.text)
  const causes = 'that a feature for it exists, or that this state drives the answer'
  if (lane.kind === 'logit' && lane.site !== 'mid' && layer === lane.layers.at(-1)!.layer) {
    return {
      supports: `This is the model's own output at position ${position}: it scores ${token} first.`,
      doesNotSupport: `It does not show why, nor that a feature for it exists.`,
    }
  }

  const state = `the state ${lane.site === 'mid' ? 'after attention in' : 'leaving'} block ${layer} at position ${position}`
  const map = lane.family ? `a random map that keeps ${randomFamilies[lane.family]}` : `the ${lane.name} transport`
  const carried = lane.kind === 'logit' ? '' : `, carried by ${map},`
  return {
    supports: `Under the model's final readout, ${state}${carried} scores ${token} first.`,
    doesNotSupport:
      `It does not show that the model will say it, ${causes}. The percentages are for display, not calibrated.` +
      (lane.family ? ' This lane shows what such a map reads by chance.' : ''),
  }
}

/** The whole of `rest`, which was asked for with `held` set to the ids of `earlier.tokens`, and the same settings. */
export function joinLens<Result extends LensResult>(earlier: LensResult, rest: Result): Result {
  if (rest.firstPosition === 0) return rest
  const lanes = rest.lanes.map((lane) => {
    const before = earlier.lanes.find(({ name }) => name === lane.name)!.layers
    const layers = lane.layers.map(({ layer, positions }, index) => ({
      layer,
      positions: [...before[index]!.positions.slice(0, rest.firstPosition), ...positions],
    }))
    return { ...lane, layers }
  })
  return { ...rest, lanes, firstPosition: 0 }
}
