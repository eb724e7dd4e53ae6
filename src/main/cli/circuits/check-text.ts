import type { CheckResult, TaskFindings } from '@shared/results'
import { fixed, intervalOf, percent } from '../text/numbers'
import { table } from '../text/table'

/** Leads every result on a task. */
export const taskLine = ({ promptCount, task: { margin, accuracy, solved } }: TaskFindings): string =>
  `${promptCount} prompts. The model ${solved ? 'solves' : 'does not solve'} the task: margin ${fixed(margin.value)} ` +
  `${intervalOf(margin)}, accuracy ${percent(accuracy.value)}`

export function checkText(result: CheckResult): string[] {
  const { task, corruptMargin, probDiff, corruptProbDiff, topIsAnswer, templates } = result
  const runs = table(
    ['prompts', '>margin', '95% interval', '>prob diff', '95% interval'],
    [['clean', task.margin, probDiff] as const, ['corrupt', corruptMargin, corruptProbDiff] as const].map(
      ([name, ...figures]) => [name, ...figures.flatMap((figure) => [fixed(figure.value), intervalOf(figure)])],
    ),
  )
  const byTemplate = table(
    ['template', '>prompts', '>margin', '>corrupt margin', '>accuracy'],
    templates.map((own) => [
      own.name,
      String(own.count),
      fixed(own.margin),
      fixed(own.corruptMargin),
      percent(own.accuracy),
    ]),
  )
  return [`${taskLine(result)}\nIts top token is an answer on ${percent(topIsAnswer)}`, runs, byTemplate]
}
