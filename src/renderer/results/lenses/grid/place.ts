import type { LensLane } from '@shared/results'

/** A place in the residual stream. It names one cell in every lane that has the layer. */
export interface Place {
  layer: number
  position: number
  /** The name of the lane that it was picked in. */
  lane?: string
}

export const cellAt = (lane: LensLane, { layer, position }: Place) =>
  lane.layers.find((row) => row.layer === layer)?.positions[position]

export const within = (place: Place, last: Place): Place => ({
  layer: Math.max(0, Math.min(last.layer, place.layer)),
  position: Math.max(0, Math.min(last.position, place.position)),
  lane: place.lane,
})

const page = 10
const moves: Record<string, [layers: number, positions: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -page],
  PageDown: [0, page],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
}

/** Where a key leads, or null for a key that does not move. With Shift, the side arrows change the lane. */
export function moved(place: Place, { key, shiftKey }: KeyboardEvent, last: Place, lanes: string[]): Place | null {
  const move = moves[key]
  if (!move) return null
  if (!shiftKey) return within({ ...place, layer: place.layer + move[0], position: place.position + move[1] }, last)
  return { ...place, lane: lanes[lanes.indexOf(place.lane!) + Math.sign(move[0])] ?? place.lane }
}
