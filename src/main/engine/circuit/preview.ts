// R alone, for the editor. The runs that no edit changes are kept from one call to the next.
import { createHash } from 'node:crypto'
import { circuitSize } from '@shared/circuits'
import type { RequestOf } from '@shared/requests'
import type { PreviewResult } from '@shared/results'
import type { Context } from '../model/model'
import { circuitFlags } from './circuit-flags'
import { scoreCircuits } from './circuit-runs'
import { intervalWords } from './difference'
import { logitDiffOf, meanOf, transposed } from './figures'
import { recoveryOf } from './leaderboard'
import { emptyLike, readMembers } from './members'
import { overPairRuns, type PairRuns, type Plan } from './pair-runs'
import { batchPairs } from './pairs'
import { metricScorer, scoreEach } from './scorer'
import { openStudy, taskFindings } from './study'

/** Larger sets are run afresh each time, so that memory does not grow with them. */
const mostBatchesKept = 2

let kept: { key: string; batches: { runs: PairRuns; free(): void }[]; whole: boolean } | null = null
/** One at a time, or a call could free what another is reading. */
let turn: Promise<unknown> = Promise.resolve()

async function overKeptRuns<Result>(
  context: Context,
  key: string,
  plan: Plan,
  run: (runs: PairRuns) => Promise<Result[]>,
) {
  if (kept?.key === key && kept.whole) {
    const results: Result[] = []
    for (const { runs } of kept.batches) {
      const found = await context.runner.scoped(() => run(runs))
      runs.pairs.forEach(({ index }, prompt) => (results[index] = found[prompt]!))
    }
    return results
  }
  kept?.batches.forEach(({ free }) => free())
  const fits = batchPairs(context, plan.pairs, plan.circuits[0]!.edges !== undefined).length <= mostBatchesKept
  const fresh: NonNullable<typeof kept> = (kept = { key, batches: [], whole: false })
  const results = await overPairRuns(context, plan, (runs) => {
    if (fits) fresh.batches.push({ runs, free: context.runner.disown(runs) })
    return run(runs)
  })
  fresh.whole = fits
  return results
}

async function previewNow(context: Context, request: RequestOf<'preview'>): Promise<PreviewResult> {
  const { model, runner } = context
  const { circuit, ablation } = request
  const study = openStudy(context, request)
  const { pairs } = study
  const members = readMembers(circuit, model, pairs, ablation)
  const circuits = [members, emptyLike(members)]
  const settings = [model.info.fingerprint, runner.device.name, ablation, Boolean(members.edges), pairs]
  const key = createHash('sha256').update(JSON.stringify(settings)).digest('hex')

  // Both empty runs are kept, since `keepMlps` is one click away.
  const plan = { stage: 'Scoring', pairs, ablation, circuits: [members, { ...members, keepMlps: !members.keepMlps }] }
  const found = await overKeptRuns(context, key, plan, async (runs) => {
    const score = await metricScorer(context, 'logit-diff', runs.pairs, runs.clean.final)
    return transposed([await scoreEach(score, runs.clean), ...(await scoreCircuits(context, runs, circuits, score))])
  })
  const [full, own, empty] = transposed(found).map((scores) => scores.map(logitDiffOf))
  const figures = recoveryOf(study, own!, full!, empty!)
  const sentence =
    figures.recovery === null
      ? 'The full model has a margin of zero, so there is nothing to recover.'
      : `Under ${ablation} ablation R = ${figures.recovery.toFixed(2)}${intervalWords(figures.interval)}; a circuit ` +
        'that was tuned on these prompts should be scored on others.'
  return {
    ablation,
    fullLogitDiff: meanOf(full!),
    size: circuitSize(circuit),
    ...figures,
    ...taskFindings(study, full!, sentence, circuitFlags([circuit], model.info, pairs, ablation)),
  }
}

export function preview(context: Context, request: RequestOf<'preview'>): Promise<PreviewResult> {
  const result = turn.then(() => previewNow(context, request))
  turn = result.catch(() => {})
  return result
}
