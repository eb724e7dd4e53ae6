// Recovery runs the clean prompt with all outside the circuit ablated:  R = Δ_circuit / Δ_full.
import type { Ablation } from '@shared/circuits'
import type { RequestOf } from '@shared/requests'
import type { RecoverResult, ScoredCircuit } from '@shared/results'
import type { Context } from '../model/model'
import { circuitFlags } from './circuit-flags'
import { differenceOf, intervalWords } from './difference'
import { entrantsOf } from './entrants'
import { logitDiffOf, meanOf } from './figures'
import { byTemplate, rankCircuits } from './leaderboard'
import { unfitness } from './members'
import { openStudy, taskFindings } from './study'

function describe(circuits: readonly ScoredCircuit[], ablation: Ablation): string {
  const best = circuits.find(({ role }) => role === 'listed')!
  if (best.recovery === null) return 'The full model has a margin of zero, so there is nothing to recover.'
  const ahead = circuits.indexOf(best)
  const baselines =
    ahead === 0 ? 'ahead of every empty and random circuit' : `behind ${ahead} of the empty and random circuits`
  return (
    `Under ${ablation} ablation, "${best.name}" is the listed circuit closest to the full model, ${baselines}, with ` +
    `R = ${best.recovery.toFixed(2)}${intervalWords(best.interval)}; recovery does not show that a circuit is minimal ` +
    'or interpretable.'
  )
}

export async function recover(context: Context, request: RequestOf<'recover'>): Promise<RecoverResult> {
  const { model } = context
  const { ablation, seed } = request
  const study = openStudy(context, request)
  const { pairs } = study
  const faults = request.circuits.map((circuit) => unfitness(circuit, pairs, ablation))
  const leavesOut = request.leaveOutUnfit && faults.includes(null)
  const listed = request.circuits.filter((_, index) => !leavesOut || faults[index] === null)
  const { full, circuits } = await rankCircuits(context, study, entrantsOf(listed, request, model, pairs), ablation)

  const margins = full.map(logitDiffOf)
  const names = [...new Set(study.templates)]
  const prompts = pairs.map(({ row, template, text }, index) => ({
    row,
    template,
    text,
    fullLogitDiff: margins[index]!,
  }))
  const [first, ...others] = circuits.filter(({ role }) => role === 'listed')
  const leftOut = faults.flatMap((fault) => (fault ? { code: 'left-out', message: `Left out: ${fault}` } : []))
  const flags = [...circuitFlags(listed, model.info, pairs, ablation), ...leftOut]
  return {
    ablation,
    fullLogitDiff: meanOf(margins),
    fullProbDiff: meanOf(full.map(({ probDiff }) => probDiff)),
    circuits,
    differences: others.map((second) => differenceOf({ prompts, first: first!, second, seed })),
    templates: byTemplate(study, margins).map((own, index) => ({
      name: names[index]!,
      count: own.length,
      fullLogitDiff: meanOf(own),
    })),
    prompts,
    ...taskFindings(study, margins, describe(circuits, ablation), flags),
  }
}
