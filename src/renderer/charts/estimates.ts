import type { SeriesOption } from 'echarts'
import type { Estimate } from '@shared/results'
import { intervalOf } from '../text/numbers'
import { axis, frame, type Chart } from './frame'
import type { Palette } from './palette'

export interface EstimateRow {
  name: string
  estimate: Estimate
  colour: string
  /** The figures, written at the right of the row. */
  text: string
}

interface EstimatePlot {
  label: string
  axisName: string
  rows: EstimateRow[]
  /** Shade this far to either side of zero. */
  margin?: number
}

function rowSeries({ estimate, colour }: EstimateRow, row: number): SeriesOption[] {
  const ends = (intervalOf(estimate) ?? []).map((end) => [end, row])
  return [
    { type: 'line', silent: true, data: ends, color: colour, symbol: 'rect', symbolSize: [1.5, 9] },
    { type: 'scatter', silent: true, data: [[estimate.value, row]], itemStyle: { color: colour, opacity: 1 } },
  ]
}

/** One estimate a row, each with its interval, on an axis that always holds zero. */
export function estimatesChart({ label, axisName, rows, margin }: EstimatePlot, palette: Palette): Chart {
  const side = (data: string[], color: string) =>
    ({
      ...axis(palette),
      type: 'category',
      inverse: true,
      data,
      axisLabel: { color, fontSize: 11.5, lineHeight: 14 },
    }) as const
  const reach = 1.3 * (margin ?? 0)
  const guides: SeriesOption = {
    type: 'scatter',
    silent: true,
    symbolSize: 0,
    // Unseen points make the axis hold the whole margin.
    data: [-reach, reach].map((end) => [end, 0]),
    markLine: {
      symbol: 'none',
      label: { show: false },
      lineStyle: { color: palette.muted, type: 'solid' },
      data: [{ xAxis: 0 }],
      z: 1,
    },
    markArea: {
      z: -1,
      itemStyle: { color: palette.band },
      label: { color: palette.muted, fontSize: 10.5, distance: 2 },
      data: margin ? [[{ xAxis: -margin, name: `margin ±${margin}` }, { xAxis: margin }]] : [],
    },
  }
  return {
    label: `${label}. ${rows.map(({ name, text }) => `${name}: ${text}`).join('; ')}`,
    height: 58 + rows.length * 28,
    option: {
      ...frame(palette),
      grid: { left: 96, right: 130, top: 16, bottom: 42 },
      xAxis: { ...axis(palette, axisName), type: 'value', splitNumber: 4 },
      yAxis: [
        side(
          rows.map(({ name }) => name),
          palette.ink,
        ),
        side(
          rows.map(({ text }) => text),
          palette.ink,
        ),
      ],
      series: [guides, ...rows.flatMap(rowSeries)],
    },
  }
}
