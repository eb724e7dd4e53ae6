// Whether the model solves a task, and whether the corruption takes that away.
import type { RequestOf } from '@shared/requests'
import type { CheckResult } from '@shared/results'
import { trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { meanOf } from './figures'
import type { Outcome } from './outcome'
import { batchPairs, tokensOf } from './pairs'
import { outcomeScorer, scoreEach } from './scorer'
import { checkTask, inPercent, openStudy, taskFindings } from './study'
import { Walk } from './walk'

type Checked = Record<'clean' | 'corrupt', Outcome>

export async function check(context: Context, request: RequestOf<'check'>): Promise<CheckResult> {
  const study = openStudy(context, request)
  const { pairs, resampler } = study
  const walk = new Walk<Checked>(context, 'Checking the task', pairs.length)
  const prompts = await walk.through(batchPairs(context, pairs), async (batch) => {
    const cleanRun = await trace(context, tokensOf(batch, 'clean'), [])
    const score = await outcomeScorer(context, batch, cleanRun.final)
    const corrupt = await scoreEach(score, await trace(context, tokensOf(batch, 'corrupt'), []))
    return (await scoreEach(score, cleanRun)).map((clean, prompt) => ({ clean, corrupt: corrupt[prompt]! }))
  })

  const figures = (side: keyof Checked, figure: 'logitDiff' | 'probDiff', among = prompts) =>
    among.map((prompt) => prompt[side][figure])
  const margins = figures('clean', 'logitDiff')
  const { margin, accuracy, solved } = checkTask(study, margins)
  const corruptMargin = resampler.mean(figures('corrupt', 'logitDiff'))
  const sentence =
    `The model ${solved ? 'solves' : 'does not solve'} this task: it prefers the answer to every distractor on ` +
    `${inPercent(accuracy.value)} of the prompts, with a margin of ${margin.value.toFixed(2)} logits against ` +
    `${corruptMargin.value.toFixed(2)} on the corrupt ones; the answer need not be its top token.`
  return {
    corruptMargin,
    probDiff: resampler.mean(figures('clean', 'probDiff')),
    corruptProbDiff: resampler.mean(figures('corrupt', 'probDiff')),
    topIsAnswer: meanOf(prompts.map(({ clean }, index) => Number(pairs[index]!.answers.includes(clean.top)))),
    templates: [...Map.groupBy(prompts, (_, index) => pairs[index]!.template)].map(([name, own]) => ({
      name,
      count: own.length,
      margin: meanOf(figures('clean', 'logitDiff', own)),
      corruptMargin: meanOf(figures('corrupt', 'logitDiff', own)),
      accuracy: meanOf(own.map(({ clean }) => Number(clean.logitDiff > 0))),
    })),
    ...taskFindings(study, margins, sentence),
  }
}
