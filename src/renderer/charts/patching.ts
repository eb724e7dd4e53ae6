import type { PatchSites } from '@shared/circuits'
import type { PatchResult } from '@shared/results'
import { decimal, interval } from '../text/numbers'
import { visibleToken } from '../text/tokens'
import { axis, frame, tooltip, type Chart } from './frame'
import type { Palette } from './palette'
import { shade } from './scale'

const columnAxis: Record<PatchSites, string> = { heads: 'Head', mlps: '', residual: 'Position' }
/** Past this many columns a figure no longer fits its cell. */
const labelledColumns = 16

export function patchCells({ recovery, intervals }: PatchResult) {
  return recovery.flatMap((row, layer) =>
    row.flatMap((value, column) => (value === null ? [] : { layer, column, value, ends: intervals[layer]![column]! })),
  )
}

export function siteName({ sites, columns }: PatchResult, { layer, column }: { layer: number; column: number }) {
  if (sites === 'heads') return `a${layer}.h${column}`
  return sites === 'mlps' ? `m${layer}` : `layer ${layer} at ${visibleToken(columns[column]!)}`
}

export function patchingChart(result: PatchResult, palette: Palette): Chart {
  const { sites, columns, recovery } = result
  const cells = patchCells(result)
  // The same reach to either side keeps zero at the scale's centre.
  const reach = cells.reduce((largest, { value }) => Math.max(largest, Math.abs(value)), 0) || 1
  const rowHeight = Math.max(12, Math.min(34, 420 / recovery.length))
  const tilted = sites === 'residual'
  const bottom = tilted ? 96 : 44
  const height = recovery.length * rowHeight
  return {
    label: `Recovery by layer and ${columnAxis[sites].toLowerCase() || 'MLP'}`,
    height: height + bottom + 8,
    option: {
      ...frame(palette),
      grid: { left: 48, right: 76, top: 8, bottom, outerBoundsMode: 'none' },
      tooltip: tooltip(palette, (index) => {
        const cell = cells[index]!
        return `${siteName(result, cell)}\nRecovery ${decimal(cell.value, 3)} ${interval(cell.ends, 3)}`
      }),
      xAxis: {
        ...axis(palette, columnAxis[sites]),
        type: 'category',
        nameGap: bottom - 18,
        data: columns.map((name, index) => (sites === 'heads' ? String(index) : name)),
        axisLabel: {
          color: palette.muted,
          fontSize: 11,
          ...(tilted && { rotate: 50, width: 84, overflow: 'truncate', formatter: visibleToken }),
        },
      },
      yAxis: { ...axis(palette, 'Layer'), type: 'category', inverse: true, data: recovery.map((_, layer) => layer) },
      visualMap: {
        min: -reach,
        max: reach,
        right: 0,
        top: 0,
        itemWidth: 10,
        itemHeight: Math.min(200, height - 50),
        hoverLink: false,
        text: [`Recovery\n+${decimal(reach)}`, decimal(-reach)],
        textStyle: { color: palette.muted, fontSize: 11 },
        inRange: { color: palette.diverging },
      },
      series: {
        type: 'heatmap',
        // Drawn in one go, or a large map would print in part.
        progressive: 0,
        itemStyle: { borderColor: palette.surface, borderWidth: 1 },
        emphasis: { itemStyle: { borderColor: palette.ink } },
        label: {
          show: columns.length <= labelledColumns && rowHeight >= 16,
          fontSize: 10.5,
          formatter: ({ dataIndex }) => decimal(cells[dataIndex]!.value).replace(/^0\.00$/, ''),
        },
        data: cells.map(({ layer, column, value }) => ({
          value: [column, layer, value],
          label: { color: shade(palette.diverging, (value / reach + 1) / 2).color },
        })),
      },
    },
  }
}
