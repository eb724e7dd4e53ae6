// Recovery runs the clean prompt with all outside the circuit ablated:  R = Δ_circuit / Δ_full.
import type { Ablation } from '@shared/circuits'
import type { RequestOf } from '@shared/requests'
import type { Flag, RecoverResult, ScoredCircuit } from '@shared/results'
import type { Context } from '../model/model'
import { Resampler } from '../stats/resampler'
import { cohortsOf, meanGroups, replacerFor } from './ablation'
import { runCircuits, type PromptOutcomes } from './circuit-runs'
import { entrantsOf, type Entrant } from './entrants'
import { meanOf, rankCircuits } from './leaderboard'
import { componentName } from './nodes'
import { batchPairs, readPairs, unsolvedFlags, type Pair } from './pairs'

const fewestRowsForMean = 10

/** The two cases in which an ablation takes little away. */
function weakAblationFlags(ablation: Ablation, entrants: readonly Entrant[], pairs: readonly Pair[]): Flag[] {
  if (ablation === 'mean') {
    const small = meanGroups(pairs)
      .filter(({ length }) => length < fewestRowsForMean)
      .flat().length
    const message = `${small} of ${pairs.length} prompts are in a group of fewer than ten with the same template and length, so their mean is close to a single corrupt run.`
    return small > 0 ? [{ code: 'small-mean-groups', message }] : []
  }
  if (ablation === 'zero') return []
  return entrants.flatMap(({ name, role, nodes }) => {
    const early = [...Map.groupBy(nodes, componentName)].filter(([, own]) =>
      pairs.some((pair) => own.every(({ label }) => label !== null && pair.positions[label]! < pair.firstDifference)),
    )
    const message = `"${name}" keeps ${early.map(([component]) => component).join(', ')} only before the clean and corrupt prompts first differ. Resampling changes nothing there, so it does not test them.`
    return role === 'listed' && early.length > 0 ? [{ code: 'kept-before-difference', message }] : []
  })
}

function describe(circuits: readonly ScoredCircuit[], ablation: Ablation): string {
  const best = circuits.find(({ role }) => role === 'listed')!
  if (best.recovery === null) return 'The full model has a margin of zero, so there is nothing to recover.'
  const interval = best.interval ? ` (95% interval ${best.interval.map((end) => end.toFixed(2)).join(' to ')})` : ''
  const ahead = circuits.indexOf(best)
  const baselines =
    ahead === 0 ? 'ahead of every empty and random circuit' : `behind ${ahead} of the empty and random circuits`
  return (
    `Under ${ablation} ablation, "${best.name}" is the listed circuit closest to the full model, ${baselines}, with ` +
    `R = ${best.recovery.toFixed(2)}${interval}; recovery does not show that a circuit is minimal or interpretable.`
  )
}

export async function recover(context: Context, request: RequestOf<'recover'>): Promise<RecoverResult> {
  const { model, runner } = context
  const { ablation } = request
  const { pairs, notes } = readPairs(context, request.prompts, request.bos)
  const entrants = entrantsOf(request, model.info, pairs)

  const prompts: PromptOutcomes[] = []
  let done = 0
  const report = (more: number) =>
    context.report({ stage: 'Scoring circuits', done: done + more, total: pairs.length, unit: 'prompts' })
  report(0)
  for (const groups of cohortsOf(context, pairs, ablation)) {
    await runner.scoped(async () => {
      const replacer = await replacerFor(context, ablation, groups)
      for (const batch of batchPairs(context, groups.flat())) {
        const found = await runner.scoped(() =>
          runCircuits(context, entrants, batch, replacer, (part) => report(part * batch.length)),
        )
        batch.forEach(({ index }, prompt) => (prompts[index] = found[prompt]!))
        done += batch.length
      }
    })
  }

  const templates = pairs.map(({ template }) => template)
  const resampler = new Resampler(templates, request.seed)
  const full = resampler.mean(prompts.map(({ full }) => full.logitDiff))
  const circuits = rankCircuits(entrants, prompts, templates, resampler)
  const foreign = request.circuits
    .filter((circuit) => circuit.model !== undefined && circuit.model !== model.info.source.split('@')[0])
    .map(({ name, model }) => ({
      code: 'other-model',
      message: `"${name}" was found in ${model}. In any other model its heads mean nothing special.`,
    }))
  return {
    ablation,
    promptCount: pairs.length,
    fullLogitDiff: full.value,
    fullProbDiff: meanOf(prompts.map(({ full }) => full.probDiff)),
    circuits,
    resampling: resampler.resampling,
    sentence: describe(circuits, ablation),
    flags: [...unsolvedFlags(full), ...weakAblationFlags(ablation, entrants, pairs), ...foreign],
    notes,
  }
}
