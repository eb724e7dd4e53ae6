import type { Estimate, LaneKind } from '@shared/results'
import { laneTitle } from '../results/lenses/names'
import type { Line } from './lines'
import type { Palette } from './palette'

/** A lane keeps its colour in every chart. A second lane of one kind is dashed. */
export const laneLine = (lane: { name: string; kind: LaneKind }, palette: Palette): Omit<Line, 'points'> => ({
  name: laneTitle(lane),
  color: palette.lanes[lane.kind],
  dashed: lane.name !== lane.kind,
})

export const estimatePoints = (figures: [x: number, y: Estimate][]): Pick<Line, 'points' | 'intervals'> => ({
  points: figures.map(([x, { value }]) => [x, value]),
  intervals: figures.flatMap(([x, { low, high }]) => (low === null || high === null ? [] : [[x, low, high] as const])),
})
