import type { Metric } from '@shared/circuits'
import { trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { range } from '../tensor/shape'
import { batchPairs, tokensOf, type Pair } from './pairs'
import { baseSites, runVariants } from './patcher'
import { throughReceivers } from './paths'
import { metricScorer, scoreEach, type Score } from './scorer'
import { cellVariants, patchedSite, type Sweep } from './sweeps'
import { Walk } from './walk'

export interface SweepFigures {
  clean: Score[]
  corrupt: Score[]
  /** The donor's metric less the base's, for each prompt. */
  differences: Float64Array
  /** `[cell][prompt]`: what the patch adds to the base's metric. It is exactly zero where there is nothing to patch. */
  effects: Float64Array[]
}

/** @param show makes what a view gets while the sweep runs, from each cell's score over the prompts so far */
export async function runSweep(
  context: Context,
  sweep: Sweep,
  metric: Metric,
  pairs: readonly Pair[],
  show?: (cells: (number | null)[]) => unknown,
): Promise<SweepFigures> {
  const cells = range(0, sweep.layers * sweep.columns.length)
  const effects = cells.map(() => new Float64Array(pairs.length))
  const differences = new Float64Array(pairs.length)
  const soFar = cells.map(() => ({ effect: 0, difference: 0 }))
  const forward = sweep.direction === 'clean-to-corrupt'
  const route = sweep.receivers?.length ? throughReceivers(sweep.receivers, context.model.info) : undefined
  const partial = () => show?.(soFar.map(({ effect, difference }) => (difference === 0 ? null : effect / difference)))

  const walk = new Walk<{ clean: Score; corrupt: Score }>(context, 'Patching', pairs.length)
  const scores = await walk.through(batchPairs(context, pairs), async (batch, advance) => {
    const donor = await trace(context, tokensOf(batch, forward ? 'clean' : 'corrupt'), [patchedSite[sweep.sites]])
    const base = await trace(context, tokensOf(batch, forward ? 'corrupt' : 'clean'), baseSites)
    const score = await metricScorer(context, metric, batch, (forward ? donor : base).final)
    const [from, to] = [await scoreEach(score, base), await scoreEach(score, donor)]
    const record = (cell: number, prompt: number, effect: number) => {
      effects[cell]![batch[prompt]!.index] = effect
      soFar[cell]!.effect += effect
      soFar[cell]!.difference += differences[batch[prompt]!.index]!
    }

    const variants = cellVariants(sweep, batch)
    const patched = new Set(variants.map(({ cell, prompt }) => prompt * cells.length + cell))
    batch.forEach(({ index }, prompt) => {
      differences[index] = to[prompt]!.metric - from[prompt]!.metric
      for (const cell of cells) if (!patched.has(prompt * cells.length + cell)) record(cell, prompt, 0)
    })
    const onScored = (fraction: number, scored: [(typeof variants)[number], Score][]) => {
      for (const [{ cell, prompt }, found] of scored) record(cell, prompt, found.metric - from[prompt]!.metric)
      advance(fraction, partial())
    }
    await runVariants(context, { base, donor }, variants, score, onScored, route)
    return from.map((own, prompt) =>
      forward ? { clean: to[prompt]!, corrupt: own } : { clean: own, corrupt: to[prompt]! },
    )
  })
  return {
    clean: scores.map(({ clean }) => clean),
    corrupt: scores.map(({ corrupt }) => corrupt),
    differences,
    effects,
  }
}
