import { componentName } from '@shared/circuits'
import type { CellPlace } from '@shared/patch-cells'
import type { AttentionMap, AttributeResult, Estimate, PatchGrid, PatchResult } from '@shared/results'
import { decimal, estimate, interval } from '../text/numbers'
import { visibleToken } from '../text/tokens'
import type { Chart } from './frame'
import { heatmapChart } from './heatmap'
import type { Palette } from './palette'

const numbered = (items: readonly unknown[]) => items.map((_, index) => String(index))

export function patchCells({ recovery }: PatchGrid) {
  return recovery.flatMap((values, layer) =>
    values.flatMap((value, column) => (value === null ? [] : { layer, row: layer, column, value })),
  )
}

const suffixes = { heads: '', queries: '<q>', keys: '<k>', values: '<v>', patterns: ' pattern' }

/** As short as a circuit's node. */
export function siteName({ sites, columnSites }: PatchGrid, { layer, column }: CellPlace): string {
  const { head, place } = columnSites[column]!
  const at = place === null ? '' : ` at ${placeName(place)}`
  if (sites === 'residual' || sites === 'attention')
    return `${sites === 'residual' ? 'layer' : 'attention'} ${layer}${at}`
  return sites === 'mlps' ? `m${layer}${at}` : `a${layer}.h${head}${suffixes[sites]}${at}`
}

/** The space after a position's number is ours, and any other is its token's. */
const placeName = (place: string) =>
  place.replace(/^(\d+ )?(.*)$/s, (_, number = '', rest) => number + visibleToken(rest))

/** A grid that is still filling in has no intervals. */
export function patchingChart(
  grid: PatchGrid & Partial<PatchResult>,
  palette: Palette,
  selected?: CellPlace | null,
): Chart {
  const { by, columnSites, recovery, intervals } = grid
  const heads = new Set(columnSites.map(({ head }) => head))
  const places = { all: '', position: 'Position', label: 'Label' }[by]
  const grouped = heads.size > 1 && by !== 'all'
  const name = grouped ? `${places}, and within it each head` : heads.has(null) ? places : 'Head'
  return heatmapChart(
    {
      label: `Recovery by layer${name && ` and ${name.toLowerCase()}`}`,
      rows: { name: 'Layer', ticks: numbered(recovery) },
      columns: {
        name,
        ticks: columnSites.map(({ head, place }, column) =>
          place ? placeName(place) : String(head ?? grid.columns[column]),
        ),
        tilted: by === 'position',
        group: grouped ? heads.size : undefined,
      },
      cells: patchCells(grid),
      scale: { name: 'Recovery', signed: true },
      selected: selected && { row: selected.layer, column: selected.column },
      describe: ({ row, column, value }) =>
        `${siteName(grid, { layer: row, column })}\nRecovery ${decimal(value, 3)} ${intervals ? interval(intervals[row]![column]!, 3) : 'so far'}`,
    },
    palette,
  )
}

/** Each layer's heads, and then its MLP. */
export function attributedParts({ layers }: AttributeResult) {
  return layers.flatMap(({ heads, mlp }, layer) =>
    [...heads, mlp].map((figure: Estimate, column) => {
      const name = componentName({ layer, part: column < heads.length ? column : 'mlp' })
      return { row: layer, column, value: figure.value, figure, name }
    }),
  )
}

export function attributionChart(
  result: AttributeResult,
  palette: Palette,
  selected?: { row: number; column: number } | null,
): Chart {
  const cells = attributedParts(result)
  const ticks = [...numbered(result.layers[0]!.heads), 'MLP']
  return heatmapChart(
    {
      label: 'Direct logit attribution by layer and head',
      rows: { name: 'Layer', ticks: numbered(result.layers) },
      columns: { name: 'Head', ticks },
      cells,
      scale: { name: 'Logits', signed: true },
      selected,
      describe: ({ row, column }) => {
        const { name, figure } = cells[row * ticks.length + column]!
        return `${name}\n${estimate(figure)} logits`
      },
    },
    palette,
  )
}

export function attentionChart({ tokens, pattern }: AttentionMap, palette: Palette): Chart {
  const ticks = tokens.map(({ text }) => visibleToken(text))
  return heatmapChart(
    {
      label: 'Attention by query and key',
      rows: { name: 'Query', ticks },
      columns: { name: 'Key', ticks, tilted: true },
      cells: pattern.flatMap((weights, row) =>
        weights.slice(0, row + 1).map((value, column) => ({ row, column, value })),
      ),
      scale: { name: 'Attention', signed: false },
      describe: ({ row, column, value }) =>
        `${row} ${ticks[row]} reads ${column} ${ticks[column]}\n${decimal(value, 3)}`,
      mostHeight: 250,
    },
    palette,
  )
}
