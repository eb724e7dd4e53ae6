// What a grid draws: its rows' heads, and its lanes, of which one may be the difference of two.
import type { Token } from '@shared/models'
import type { LensLane, LensResult } from '@shared/results'
import { laneTitle } from '../names'

export interface RowHead {
  label: string
  token?: Token
  /** Whether the model wrote the token. */
  generated?: boolean
}

export const tokenRows = ({ tokens, promptLength }: LensResult): RowHead[] =>
  tokens.map((token, position) => ({ label: String(position), token, generated: position >= promptLength }))

export interface ShownLane extends LensLane {
  /** Set in a difference: the lane that is subtracted, with the same layers. */
  less?: LensLane
}

/** The part of a lane that is scrolled into view, with the room that the rest takes, in pixels. */
export interface LaneSlice {
  lane: ShownLane
  /** Indices into the lane's layers. */
  columns: number[]
  before: number
  width: number
}

export const differenceName = (lane: LensLane, less: LensLane) => `${laneTitle(lane)} − ${laneTitle(less)}`

export function differenceOf(lane: LensLane, less: LensLane): ShownLane {
  const shared = (own: LensLane, other: LensLane) => ({
    ...own,
    layers: own.layers.filter(({ layer }) => other.layers.some((row) => row.layer === layer)),
  })
  return { ...shared(lane, less), name: differenceName(lane, less), less: shared(less, lane) }
}

export const inParts = <Item>(items: Item[], most: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / most) }, (_, part) => items.slice(part * most, (part + 1) * most))

/** A lane in parts whose cells are wide enough to read on a page. */
export const pageWide = (lane: LensLane): LensLane[] => inParts(lane.layers, 14).map((layers) => ({ ...lane, layers }))
