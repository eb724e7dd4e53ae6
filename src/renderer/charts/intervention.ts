import type { Effect, Estimate, InterveneResult, Measure } from '@shared/results'
import { laneTitle } from '../results/lenses/names'
import { decimal, estimate } from '../text/numbers'
import { estimatesChart } from './estimates'
import type { Chart } from './frame'
import { estimatePoints, laneLine } from './lane-lines'
import type { Line } from './lines'
import type { Palette } from './palette'

export const measureTitle = ({ kind, label }: Measure) => (kind === 'kl' ? label : `Change in ${label}`)

/** For each lane, its own direction, and faintly the mean of its random ones. */
export const strengthLines = ({ lanes }: InterveneResult, measure: number, palette: Palette): Line[] =>
  lanes.flatMap((lane): Line[] => {
    const line = laneLine(lane, palette)
    const of = (part: (effect: Effect) => Estimate) =>
      estimatePoints(lane.curve.map(({ strength, effects }) => [strength, part(effects[measure]!)]))
    return [
      { ...line, ...of((effect) => effect.lane) },
      {
        ...line,
        name: `${line.name}’s random`,
        color: `${line.color}66`,
        dashed: true,
        ...of((effect) => effect.random),
      },
    ]
  })

/** The paired differences at the run's own strength. */
export function beyondChart({ lanes, strength, strengths }: InterveneResult, measure: number, palette: Palette): Chart {
  const rows = lanes.flatMap((lane) => {
    const { beyondRandom, beyondLogit } = lane.curve[strengths.indexOf(strength)]!.effects[measure]!
    const row = (baseline: string, figure: Estimate) => ({
      name: `${laneTitle(lane)}\nless ${baseline}`,
      estimate: figure,
      colour: palette.lanes[lane.kind],
      text: figure.low === null ? decimal(figure.value) : estimate(figure),
    })
    return [row('random', beyondRandom), ...(beyondLogit ? [row('logit', beyondLogit)] : [])]
  })
  const chart = estimatesChart({ label: 'Against the baselines', axisName: 'Difference (nats)', rows }, palette)
  return { ...chart, height: 58 + rows.length * 34 }
}
