// Patching puts one clean activation into the corrupt run:  (Δ_patched − Δ_corrupt) / (Δ_clean − Δ_corrupt).
// In the other direction the two runs change places.
import { InputError } from '@shared/failure'
import { cellName } from '@shared/patch-cells'
import type { RequestOf } from '@shared/requests'
import type { Flag, PatchGrid, PatchResult, Spread } from '@shared/results'
import type { Context } from '../model/model'
import { quantile } from '../stats/quantile'
import { range } from '../tensor/shape'
import { columnsOf, usualPlaces } from './columns'
import { logitDiffOf, meanOf } from './figures'
import type { Pair } from './pairs'
import { readReceivers } from './paths'
import { runSweep } from './run-sweep'
import { metricOf } from './scorer'
import { inPercent, openStudy, taskFindings } from './study'

const unstable: Flag = {
  code: 'unstable',
  message:
    'The clean and corrupt runs do not clearly differ, so every ratio here is unstable. Use a stronger corruption.',
}

function spreadOf(effects: Float64Array, meanDifference: number, pairs: readonly Pair[]): Spread {
  const shares = effects.map((effect) => effect / meanDifference + 0)
  const reordered = shares.slice()
  const quantiles = [0, 0.25, 0.5, 0.75, 1].map((share) => quantile(reordered, share)) as Spread['quantiles']
  const rowWith = (value: number) => pairs[shares.indexOf(value)]!.row
  return { quantiles, leastRow: rowWith(quantiles[0]), mostRow: rowWith(quantiles[4]) }
}

function describe(grid: PatchGrid, { direction, to }: RequestOf<'patch'>): string {
  const cells = grid.recovery
    .flatMap((row, layer) => row.flatMap((value, column) => (value === null ? [] : { layer, column, value })))
    .sort((a, b) => b.value - a.value)
  const [best, worst] = [cells[0], cells.at(-1)]
  if (!best || !worst) return 'The clean and corrupt runs score the same, so there is no difference to recover.'
  const against =
    worst.value <= -0.005 ? `, and ${cellName(grid, worst)} works most against it (${inPercent(worst.value)})` : ''
  return (
    `Patched alone${to ? ` on its paths to ${to.join(', ')}` : ''}, ${cellName(grid, best)} ` +
    `${direction === 'clean-to-corrupt' ? 'restores' : 'removes'} the most of the difference between the clean and ` +
    `corrupt runs (${inPercent(best.value)})${against}; this shows what carries that difference on these prompts, ` +
    'not all that the task needs.'
  )
}

export async function patch(context: Context, request: RequestOf<'patch'>): Promise<PatchResult> {
  const { model } = context
  const { sites, metric, direction, to = null } = request
  if (to && sites !== 'heads') throw new InputError('A path starts at a head. Patch "heads", or give no receivers.')
  const study = openStudy(context, request)
  const { pairs, resampler } = study
  const by = request.by ?? usualPlaces(sites, pairs)
  const columns = columnsOf(model, sites, by, pairs)
  const { layers } = model.info
  const sweep = { sites, direction, layers, columns, receivers: to && readReceivers(to, model.info) }

  const byLayer = <Cell>(cells: Cell[]) =>
    range(0, layers).map((layer) => cells.slice(layer * columns.length, (layer + 1) * columns.length))
  const gridOf = (cells: (number | null)[]): PatchGrid => ({
    sites,
    by,
    columns: columns.map(({ name }) => name),
    columnSites: columns.map(({ head, place, label }) => ({ head, place, label })),
    recovery: byLayer(cells),
  })
  const { clean, corrupt, differences, effects } = await runSweep(context, sweep, metric, pairs, gridOf)

  const cells = effects.map((effect) => resampler.ratio(effect, differences))
  const grid = gridOf(cells.map(({ value }) => value))
  const meanDifference = meanOf([...differences])
  const spreads = cells.map(({ value }, cell) =>
    value === null ? null : spreadOf(effects[cell]!, meanDifference, pairs),
  )
  return {
    ...grid,
    direction,
    metric,
    to,
    cleanLogitDiff: meanOf(clean.map(logitDiffOf)),
    corruptLogitDiff: meanOf(corrupt.map(logitDiffOf)),
    cleanMetric: meanOf(clean.map(metricOf)),
    corruptMetric: meanOf(corrupt.map(metricOf)),
    intervals: byLayer(cells.map(({ interval }) => interval)),
    spreads: byLayer(spreads),
    ...taskFindings(study, clean.map(logitDiffOf), describe(grid, request), cells[0]!.unstable ? [unstable] : []),
  }
}
