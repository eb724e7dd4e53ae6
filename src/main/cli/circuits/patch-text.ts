import type { PatchResult } from '@shared/results'
import { fixed, interval } from '../text/numbers'
import { visible } from '../text/printable'
import { table } from '../text/table'

const listedCells = 10

export function patchText(result: PatchResult): string[] {
  const { metric, recovery, intervals } = result
  const columns = result.columns.map((column) => (result.sites === 'residual' ? visible(column) : column))
  const runs = [
    `${result.promptCount} prompts. Logit difference: ${fixed(result.cleanLogitDiff)} clean, ${fixed(result.corruptLogitDiff)} corrupt`,
    ...(metric === 'logit-diff'
      ? []
      : [`${metric}: ${fixed(result.cleanMetric)} clean, ${fixed(result.corruptMetric)} corrupt`]),
  ]
  const grid = table(
    ['>layer', ...columns.map((column) => `>${column}`)],
    recovery.map((row, layer) => [String(layer), ...row.map((value) => fixed(value))]),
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
    ])
  return [
    runs.join('\n'),
    `Recovery of ${metric} (0 is the corrupt run, 1 the clean one)\n${grid}`,
    `Largest in size\n${table(['>layer', 'site', '>recovery', '95% interval'], largest)}`,
  ]
}
