import { decimal } from '../text/numbers'
import { axis, frame, tooltip, type Chart } from './frame'
import type { Palette } from './palette'
import { shade } from './scale'

export interface HeatCell {
  row: number
  column: number
  value: number
}

interface Side {
  name: string
  ticks: string[]
}

export interface Heatmap {
  label: string
  rows: Side
  columns: Side & { tilted?: boolean; /** Only each group's first column has a tick. */ group?: number }
  cells: HeatCell[]
  /** Signed values get a diverging scale around zero. Others run from 0 to 1. */
  scale: { name: string; signed: boolean }
  describe(cell: HeatCell): string
  selected?: Omit<HeatCell, 'value'> | null
  mostHeight?: number
}

/** Past this many columns a figure no longer fits its cell, and past this many a border would hide it. */
const labelledColumns = 16
const borderedColumns = 72

export function heatmapChart(map: Heatmap, palette: Palette): Chart {
  const { label, rows, columns, cells, scale, selected, mostHeight = 380 } = map
  // The same reach to either side keeps zero at the scale's centre.
  const reach = (scale.signed && cells.reduce((largest, { value }) => Math.max(largest, Math.abs(value)), 0)) || 1
  const [least, stops] = scale.signed ? [-reach, palette.diverging] : [0, palette.sequential]
  const rowHeight = Math.max(11, Math.min(34, mostHeight / rows.ticks.length))
  const bottom = columns.tilted ? 84 : 44
  const height = rows.ticks.length * rowHeight
  const wordy = rows.ticks.some(({ length }) => length > 3)
  const ticks = { color: palette.muted, fontSize: wordy ? 10 : 11, width: 70, overflow: 'truncate' } as const
  const { group } = columns
  return {
    label,
    height: height + bottom + 8,
    option: {
      ...frame(palette),
      grid: { left: wordy ? 92 : 48, right: 76, top: 8, bottom, outerBoundsMode: 'none' },
      tooltip: tooltip(palette, (index) => map.describe(cells[index]!)),
      xAxis: {
        ...axis(palette, columns.name),
        type: 'category',
        nameGap: bottom - 18,
        data: columns.ticks,
        axisLabel: { ...ticks, ...(columns.tilted && { rotate: 50 }), ...(group && { interval: group - 1 }) },
        splitLine: { show: Boolean(group), interval: (group ?? 1) - 1, lineStyle: { color: palette.muted } },
        z: 3,
      },
      yAxis: {
        ...axis(palette, rows.name),
        type: 'category',
        inverse: true,
        data: rows.ticks,
        nameGap: wordy ? 80 : 26,
        axisLabel: ticks,
      },
      visualMap: {
        min: least,
        max: reach,
        right: 0,
        top: 0,
        itemWidth: 10,
        itemHeight: Math.max(30, Math.min(200, height - 50)),
        hoverLink: false,
        text: [`${scale.name}\n${scale.signed ? '+' : ''}${decimal(reach)}`, decimal(least)],
        textStyle: { color: palette.muted, fontSize: 11, lineHeight: 14 },
        inRange: { color: stops },
      },
      series: {
        type: 'heatmap',
        // Drawn in one go, or a large map would print in part.
        progressive: 0,
        itemStyle: { borderColor: palette.surface, borderWidth: columns.ticks.length <= borderedColumns ? 1 : 0 },
        emphasis: { itemStyle: { borderColor: palette.ink, borderWidth: 1 } },
        label: {
          show: scale.signed && columns.ticks.length <= labelledColumns && rowHeight >= 16,
          fontSize: 10.5,
          formatter: ({ dataIndex }) => decimal(cells[dataIndex]!.value).replace(/^0\.00$/, ''),
        },
        data: cells.map(({ row, column, value }) => ({
          value: [column, row, value],
          label: { color: shade(stops, (value - least) / (reach - least)).color },
          ...(row === selected?.row &&
            column === selected.column && { itemStyle: { borderColor: palette.ink, borderWidth: 2.5 } }),
        })),
      },
    },
  }
}
