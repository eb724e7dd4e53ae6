// Recovery against size: for the rows of a leaderboard, and along a discovery's ranking.
import type { EChartsOption, SeriesOption } from 'echarts'
import { bestTradeOffs } from '@shared/leaderboard'
import type { CurvePoint, DiscoverResult, ScoredCircuit } from '@shared/results'
import { decimal, interval, whole } from '../text/numbers'
import { axis, frame, tooltip, type Chart } from './frame'
import type { Palette } from './palette'

const wholeModel = (palette: Palette) =>
  ({
    silent: true,
    symbol: 'none',
    label: { formatter: 'whole model', position: 'insideStartTop' as const, color: palette.muted, fontSize: 10.5 },
    lineStyle: { color: palette.muted },
    data: [{ yAxis: 1 }],
  }) satisfies SeriesOption['markLine']

/** It always holds 0 and 1. */
const recoveryAxis = (palette: Palette, name: string): EChartsOption['yAxis'] => ({
  ...axis(palette, name),
  type: 'value',
  nameGap: 34,
  min: ({ min }) => Math.floor(4 * Math.min(0, min + 0.02)) / 4,
  max: ({ max }) => Math.ceil(4 * Math.max(1.05, max)) / 4,
})

/** @param circuits all of nodes, or all of edges */
export function tradeOffChart(circuits: ScoredCircuit[], palette: Palette): Chart {
  const shown = circuits.filter(({ recovery }) => recovery !== null)
  const best = bestTradeOffs(shown)
  const unit = shown[0]?.edges ? 'edges' : 'nodes'
  const pointOf = (circuit: ScoredCircuit) => {
    const [isBest, listed] = [best.includes(circuit), circuit.role === 'listed']
    return {
      value: [circuit.size, circuit.recovery!],
      symbol: isBest ? 'diamond' : 'circle',
      symbolSize: isBest ? 13 : listed ? 8 : 6,
      itemStyle: { color: listed ? palette.accent : palette.muted, opacity: listed ? 1 : 0.55 },
      label: { show: listed },
    }
  }
  return {
    label: `R against size in ${unit}. The best trade-offs: ${best.map(({ name }) => name).join(', ') || 'none'}`,
    height: 240,
    option: {
      ...frame(palette),
      grid: { left: 50, right: 40, top: 18, bottom: 42 },
      tooltip: tooltip(palette, (index) => {
        const { name, size, recovery, interval: ends, gap } = shown[index]!
        return `${name}, ${size} ${unit}\nR ${decimal(recovery)} ${interval(ends)}, gap ${decimal(gap, 3)}`
      }),
      xAxis: { ...axis(palette, `Size (${unit})`), type: 'value', minInterval: 1 },
      yAxis: recoveryAxis(palette, 'R'),
      series: {
        type: 'scatter',
        data: shown.map(pointOf),
        label: {
          position: 'top',
          color: palette.ink,
          fontSize: 10.5,
          formatter: ({ dataIndex }) => shown[dataIndex]!.name,
        },
        markLine: wholeModel(palette),
      },
    },
  }
}

export function curveLines({ curve, signedCurve, randomCurve, method }: DiscoverResult, palette: Palette) {
  return [
    {
      name: signedCurve ? `${method}, by absolute score` : method,
      points: curve,
      color: palette.accent,
      dashed: false,
    },
    ...(signedCurve
      ? [{ name: 'by signed score', points: signedCurve, color: palette.lanes.jacobian, dashed: true }]
      : []),
    { name: 'random order', points: randomCurve, color: palette.lanes['random-j'], dashed: true },
  ]
}

export function curveChart(result: DiscoverResult, palette: Palette): Chart {
  const { curve, unit, total, scored } = result
  // A logarithmic axis has no place for the empty circuit, which is 0 by definition.
  const drawn = (points: CurvePoint[]) => points.filter(({ size }) => size > 0)
  const lines = curveLines(result, palette)
  const bars = drawn(curve).map(({ size, normalized }): SeriesOption => {
    const data = (normalized.interval ?? []).map((end) => [size, end])
    return {
      type: 'line',
      silent: true,
      data,
      color: palette.accent,
      lineStyle: { width: 1 },
      symbol: 'rect',
      symbolSize: [6, 1],
    }
  })
  const series = lines.map(({ points, color, dashed }, index): SeriesOption => ({
    type: 'line',
    color: color,
    symbol: 'circle',
    lineStyle: { width: 1.5, type: dashed ? 'dashed' : 'solid' },
    data: drawn(points).map(({ size, normalized }) => ({
      value: [size, normalized.value],
      ...(index === 0 && size === scored.size ? { symbol: 'diamond', symbolSize: 14 } : { symbolSize: 5 }),
    })),
    ...(index === 0 && { markLine: wholeModel(palette) }),
  }))
  return {
    label: `Normalised recovery against size in ${unit}`,
    height: 250,
    option: {
      ...frame(palette),
      grid: { left: 50, right: 24, top: 14, bottom: 42 },
      tooltip: tooltip(palette, (index) =>
        [
          `${whole(drawn(curve)[index]!.size)} ${unit}`,
          ...lines.map(({ name, points }) => {
            const { value, interval: ends } = drawn(points)[index]!.normalized
            return `${name}: ${decimal(value)} ${interval(ends)}`
          }),
        ].join('\n'),
      ),
      xAxis: { ...axis(palette, `Size (${unit}, of ${whole(total)})`), type: 'log', max: total },
      yAxis: recoveryAxis(palette, 'Normalised recovery'),
      series: [...series, ...bars],
    },
  }
}
