import type { SeriesOption } from 'echarts'
import { axis, frame, tooltip, type Chart } from './frame'
import type { Palette } from './palette'

export interface Line {
  name: string
  color: string
  dashed?: boolean
  /** A null leaves a gap. */
  points: [x: number, y: number | null][]
  intervals?: (readonly [x: number, low: number, high: number])[]
}

export interface LineAxis {
  name: string
  log?: boolean
  inverse?: boolean
  /** Whether zero is always in view. */
  fromZero?: boolean
  /** Ticks at whole numbers only. */
  whole?: boolean
}

/** More points than this are drawn as a bare line. */
const markedPoints = 64

const shown = (value: number | null) => (value === null ? '–' : String(Number(value.toPrecision(4))).replace('-', '−'))

function whiskers({ color, intervals = [] }: Line): SeriesOption[] {
  const data = intervals.flatMap(([x, low, high]) => [
    [x, low],
    [x, high],
    [x, null],
  ])
  return data.length
    ? [{ type: 'line', silent: true, symbol: 'none', data, lineStyle: { color, width: 3, opacity: 0.3 } }]
    : []
}

export function linesChart(lines: Line[], x: LineAxis, y: LineAxis, palette: Palette, height = 200): Chart {
  const scale = ({ name, log, inverse, fromZero, whole }: LineAxis) => ({
    ...axis(palette, name),
    inverse,
    ...(log ? { type: 'log' as const } : { type: 'value' as const, scale: !fromZero, minInterval: whole ? 1 : 0 }),
  })
  return {
    label: `${y.name} by ${x.name.toLowerCase()}`,
    height,
    option: {
      ...frame(palette),
      grid: { left: 60, right: 14, top: 10, bottom: 42 },
      tooltip: tooltip(palette, () => ''),
      xAxis: { ...scale(x), min: 'dataMin', max: 'dataMax', splitLine: { show: false } },
      yAxis: { ...scale(y), nameGap: 46 },
      series: [
        ...lines.flatMap(whiskers),
        ...lines.map(({ name, color, dashed, points }): SeriesOption => ({
          type: 'line',
          color,
          data: points,
          symbol: 'circle',
          symbolSize: 6,
          itemStyle: { opacity: points.length > markedPoints ? 0 : 1 },
          lineStyle: { width: 1.5, type: dashed ? 'dashed' : 'solid' },
          tooltip: tooltip(palette, (index) => `${name}\n${x.name} ${points[index]![0]}: ${shown(points[index]![1])}`),
        })),
      ],
    },
  }
}
