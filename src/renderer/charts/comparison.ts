import type { CompareResult, Contrast, FittedLane } from '@shared/results'
import { laneTitle } from '../results/lenses/names'
import { decimal, estimate, pValue } from '../text/numbers'
import { estimatesChart } from './estimates'
import { axis, frame, tooltip, type Chart } from './frame'
import { estimatePoints, laneLine } from './lane-lines'
import type { Line } from './lines'
import type { Palette } from './palette'

/** With each fitted lane's own Random-J lane. */
export function everyLane({ lanes }: CompareResult) {
  const ranked = lanes.filter((lane) => 'prompts' in lane)
  return [...ranked, ...ranked.flatMap((lane) => ('random' in lane ? lane.random : []))]
}

export const layerLines = (result: CompareResult, palette: Palette): Line[] =>
  everyLane(result).map((lane) => ({
    ...laneLine(lane, palette),
    ...estimatePoints(lane.byLayer.map(({ layer, gain }) => [layer, gain])),
  }))

export const passLines = (result: CompareResult, palette: Palette): Line[] =>
  everyLane(result).flatMap((lane): Line[] => {
    const line = laneLine(lane, palette)
    return [
      {
        ...line,
        name: `${line.name}, controls`,
        color: `${line.color}55`,
        points: lane.passAtK.map(({ k, controls }) => [k, controls]),
      },
      { ...line, points: lane.passAtK.map(({ k, prompts }) => [k, prompts]) },
    ]
  })

export function gainsChart(result: CompareResult, palette: Palette): Chart {
  const { output } = result
  const rows = [
    ...everyLane(result).map((lane) => ({
      name: laneTitle(lane),
      estimate: lane.gain,
      colour: palette.lanes[lane.kind],
    })),
    { name: 'Model output', estimate: output.gain, colour: palette.ink },
  ].map((row) => ({ ...row, text: estimate(row.estimate) }))
  return estimatesChart({ label: 'Gain of each lane', axisName: 'Gain (bits)', rows }, palette)
}

export function contrastsChart(lane: FittedLane, margin: number, palette: Palette): Chart {
  const row = (name: string, contrast: Contrast) => ({
    name,
    estimate: contrast,
    colour: palette.lanes[lane.kind],
    text: `${estimate(contrast)}\n${pValue(contrast.p)}`,
  })
  const rows = [row('Against logit', lane.contrast), row('Against shifted', lane.shiftedContrast)]
  const axisName = `${laneTitle(lane)} gain less the baseline's (bits)`
  return { ...estimatesChart({ label: 'Contrasts', axisName, rows, margin }, palette), height: 170 }
}

export function drawsChart(lane: FittedLane, palette: Palette): Chart {
  const draws = lane.random.draws.toSorted((a, b) => a - b)
  const colour = palette.lanes[lane.kind]
  // Neighbours sit on different levels, so that close draws do not hide each other.
  const levels = 5
  return {
    label: `${laneTitle(lane)} exceeds ${lane.drawsBeaten} of ${draws.length} Random-J draws`,
    height: 130,
    option: {
      ...frame(palette),
      grid: { left: 48, right: 48, top: 22, bottom: 42 },
      tooltip: tooltip(palette, (index) => `Random-J draw: ${decimal(draws[index]!)} bits`),
      xAxis: { ...axis(palette, 'Gain (bits)'), type: 'value' },
      yAxis: { type: 'value', show: false, min: -1, max: levels },
      series: [
        {
          type: 'scatter',
          symbolSize: 7,
          color: palette.lanes['random-j'],
          data: draws.map((gain, index) => [gain, (index * 2) % levels]),
        },
        {
          type: 'line',
          silent: true,
          color: colour,
          symbol: 'none',
          data: [-1, levels].map((level) => [lane.gain.value, level]),
          endLabel: {
            show: true,
            color: colour,
            fontSize: 11,
            align: 'center',
            verticalAlign: 'bottom',
            distance: 0,
            offset: [0, -4],
            formatter: () => `${laneTitle(lane)} ${decimal(lane.gain.value)}`,
          },
        },
      ],
    },
  }
}
