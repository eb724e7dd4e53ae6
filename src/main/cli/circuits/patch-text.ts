import type { PatchResult } from '@shared/results'
import { fixed, interval } from '../text/numbers'
import { visible } from '../text/printable'
import { table } from '../text/table'
import { taskLine } from './check-text'

const listedCells = 10

export function patchText(result: PatchResult): string[] {
  const { metric, recovery, intervals } = result
  const columns = result.columns.map((column) => (result.by === 'position' ? visible(column) : column))
  const [from, to] = result.direction === 'clean-to-corrupt' ? ['corrupt', 'clean'] : ['clean', 'corrupt']
  const runs = [
    taskLine(result),
    `Logit difference: ${fixed(result.cleanLogitDiff)} clean, ${fixed(result.corruptLogitDiff)} corrupt`,
    ...(metric === 'logit-diff'
      ? []
      : [`${metric}: ${fixed(result.cleanMetric)} clean, ${fixed(result.corruptMetric)} corrupt`]),
  ]
  // Heads at each of several places would make one table far too wide.
  const places = Map.groupBy(result.columnSites.keys(), (column) => {
    const { head, place } = result.columnSites[column]!
    return head === null || place === null ? '' : `At ${visible(place)}\n`
  })
  const grids = [...places].map(
    ([title, own]) =>
      title +
      table(
        ['>layer', ...own.map((column) => `>${result.columnSites[column]!.head ?? columns[column]}`)],
        recovery.map((row, layer) => [String(layer), ...own.map((column) => fixed(row[column]!))]),
      ),
  )
  const largest = recovery
    .flatMap((row, layer) => row.flatMap((value, column) => (value === null ? [] : [{ layer, column, value }])))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, listedCells)
    .map(({ layer, column, value }) => [
      String(layer),
      columns[column]!,
      fixed(value),
      interval(intervals[layer]![column]!),
      result.spreads[layer]![column]!.quantiles.map((share) => fixed(share, 2)).join(' '),
    ])
  return [
    runs.join('\n'),
    `Recovery of ${metric} (0 is the ${from} run, 1 the ${to} one)\n${grids.join('\n\n')}`,
    `Largest in size\n${table(['>layer', 'site', '>recovery', '95% interval', 'single prompts: least, quartiles, most'], largest)}`,
  ]
}
