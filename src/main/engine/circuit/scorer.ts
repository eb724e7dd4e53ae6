import type { Metric } from '@shared/circuits'
import type { Context } from '../model/model'
import type { Tensor } from '../tensor/tensor'
import { margins, outcomes, reference, type Outcome } from './outcome'
import type { Pair } from './pairs'

/** Takes the final stream at the last position, with each row's place among the batch's pairs. */
export type Scorer<Result> = (final: Tensor, prompts: number[]) => Promise<Result[]>

export interface Score {
  logitDiff: number
  metric: number
}

export const metricOf = ({ metric }: Score): number => metric

export async function outcomeScorer(context: Context, pairs: readonly Pair[], cleanFinal: Tensor) {
  const clean = await reference(context, cleanFinal)
  return ((final, prompts) => outcomes(context, final, prompts, pairs, clean)) satisfies Scorer<Outcome>
}

/** The logit difference needs only a few rows of the head, and the other metrics all of it. */
export async function metricScorer(
  context: Context,
  metric: Metric,
  pairs: readonly Pair[],
  cleanFinal: Tensor,
): Promise<Scorer<Score>> {
  if (metric === 'logit-diff') {
    return async (final, prompts) => {
      const own = prompts.map((prompt) => pairs[prompt]!)
      return (await margins(context, final, own)).map(({ logitDiff }) => ({ logitDiff, metric: logitDiff }))
    }
  }
  const score = await outcomeScorer(context, pairs, cleanFinal)
  return async (final, prompts) =>
    (await score(final, prompts)).map(({ logitDiff, kl, probDiff }) => ({
      logitDiff,
      metric: metric === 'kl' ? kl : probDiff,
    }))
}

/** For a run that has a row for each pair. */
export const scoreEach = <Result>(score: Scorer<Result>, { final }: { final: Tensor }): Promise<Result[]> =>
  score(final, [...Array(final.extent(0)).keys()])
