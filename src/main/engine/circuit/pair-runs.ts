// The cached runs that circuits are scored from, for one batch of pairs at a time.
import type { Ablation } from '@shared/circuits'
import { trace, type Trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { ablatedSites, cohortsOf, replacerFor } from './ablation'
import { edgeBaseOf, type EdgeBase } from './edge-base'
import type { Members } from './members'
import { batchPairs, tokensOf, type Pair } from './pairs'
import { baseSites, type BaseRun } from './patcher'
import { Walk, type Advance } from './walk'

export interface PairRuns {
  pairs: Pair[]
  ablation: Ablation
  clean: Trace<'z' | 'mlp'>
  corrupt: BaseRun
  /** By `keepMlps`, the run of the empty node circuit. */
  empty: Map<boolean, BaseRun>
  edges: EdgeBase | null
}

export interface Plan {
  stage: string
  pairs: readonly Pair[]
  ablation: Ablation
  /** What is to be run. Only their kinds matter. */
  circuits: readonly Members[]
}

/** Gives what `run` finds for each prompt, in the order of the set. */
export async function overPairRuns<Result>(
  context: Context,
  { stage, pairs, ablation, circuits }: Plan,
  run: (runs: PairRuns, advance: Advance) => Promise<Result[]>,
): Promise<Result[]> {
  const forEdges = circuits.some(({ edges }) => edges)
  const kinds = new Set(circuits.filter(({ edges }) => !edges).map(({ keepMlps }) => keepMlps))
  const walk = new Walk<Result>(context, stage, pairs.length)
  for (const groups of cohortsOf(context, pairs, ablation)) {
    await context.runner.scoped(async () => {
      const replacer = await replacerFor(context, ablation, groups)
      await walk.through(batchPairs(context, groups.flat(), forEdges), async (batch, advance) => {
        const cleanTokens = tokensOf(batch, 'clean')
        const clean = await trace(context, cleanTokens, ablatedSites)
        const corrupt = await trace(context, tokensOf(batch, 'corrupt'), baseSites)
        const replacement = replacer(batch, corrupt)
        const empty = new Map<boolean, BaseRun>()
        for (const keepMlps of kinds) {
          const emptyRun = await trace(context, cleanTokens, baseSites, (site, value, layer) =>
            site === 'z' || (site === 'mlp' && !keepMlps) ? replacement(site, layer) : value,
          )
          empty.set(keepMlps, emptyRun)
        }
        const edges = forEdges ? await edgeBaseOf(context, batch, corrupt) : null
        return run({ pairs: batch, ablation, clean, corrupt, empty, edges }, advance)
      })
    })
  }
  return walk.results
}
