import type { AblateResult, Share } from '@shared/results'
import { fixed, interval } from '../text/numbers'
import { table } from '../text/table'
import { taskLine } from './check-text'

export const shareText = (share: Share): string =>
  `${fixed(share.value)} ${interval(share.interval)}${share.unstable ? ' unstable' : ''}`

export function ablateText(result: AblateResult): string[] {
  const { recovery, knockout, removals } = result
  const costs = table(
    ['without', '>R', 'R lost, with its 95% interval'],
    removals.map((removal) => [removal.node, fixed(removal.recovery), shareText(removal.cost)]),
  )
  return [
    [
      taskLine(result),
      `The circuit alone: R = ${shareText(recovery)}`,
      `The model without it: logit difference ${fixed(knockout.logitDiff)}; share lost ${shareText(knockout.lost)}`,
    ].join('\n'),
    costs,
  ]
}
