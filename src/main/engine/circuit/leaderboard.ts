// Scores circuits on a set of pairs, and works out every figure of their rows.
import { circuitSize, componentsOf, parseNode, type Ablation } from '@shared/circuits'
import { byRank } from '@shared/leaderboard'
import type { Reading, Recovery, ScoredCircuit } from '@shared/results'
import type { Context } from '../model/model'
import type { Ratio } from '../stats/resampler'
import { scoreCircuits, scorePatched } from './circuit-runs'
import { kindOf, type Entrant } from './entrants'
import { logitDiffOf, meanOf, minus, ratioOf, sum, transposed } from './figures'
import { graphOf, namesOf } from './members'
import type { Outcome } from './outcome'
import { overPairRuns } from './pair-runs'
import { metricScorer, outcomeScorer, scoreEach } from './scorer'
import type { Study } from './study'

const readings: Reading[] = ['misses the main path', 'partial', 'most of the margin', 'reproduces it', 'overshoots']
const bandOf = (ratio: number) => (ratio < 0.5 ? 0 : 1 + [0.7, 0.95, 1.05].filter((edge) => ratio > edge).length)

/** Goes by the less flattering of the two ratios, and says nothing where they are too uncertain. */
function readingOf(recovery: Ratio, normalized: Ratio): Reading | null {
  if (recovery.value === null || normalized.value === null || recovery.unstable || normalized.unstable) return null
  const { value, interval } = Math.abs(recovery.value - 1) >= Math.abs(normalized.value - 1) ? recovery : normalized
  return interval && bandOf(interval[1]) - bandOf(interval[0]) > 1 ? null : readings[bandOf(value!)]!
}

/** A figure for each prompt, in groups by template. */
export const byTemplate = ({ templates }: Study, values: readonly number[]): number[][] => [
  ...Map.groupBy(values, (_, prompt) => templates[prompt]).values(),
]

/** From the logit differences of a circuit, the whole model and the empty circuit. */
export function recoveryOf(study: Study, circuit: number[], full: number[], empty: number[]): Omit<Recovery, 'size'> {
  const recovery = study.resampler.ratio(circuit, full)
  const normalized = study.resampler.ratio(minus(circuit, empty), minus(full, empty))
  // Misses on different templates would cancel in R. In the gap they add up.
  const misses = byTemplate(study, minus(circuit, full)).map((own) => Math.abs(sum(own)))
  return {
    logitDiff: meanOf(circuit),
    recovery: recovery.value,
    interval: recovery.interval,
    unstable: recovery.unstable,
    gap: sum(full) === 0 ? null : sum(misses) / Math.abs(sum(full)),
    normalizedRecovery: normalized.value,
    reading: readingOf(recovery, normalized),
  }
}

const centredAnswer = ({ answers, meanLogit }: Outcome) => Math.max(...answers) - meanLogit
const centredDiff = (outcome: Outcome) =>
  centredAnswer(outcome) - (Math.max(...outcome.distractors) - outcome.meanLogit)

/** The whole model's outcomes, and the entrants ranked by gap and then by size. Each kind needs its empty circuit. */
export async function rankCircuits(context: Context, study: Study, entrants: readonly Entrant[], ablation: Ablation) {
  const graph = graphOf(context.model)
  const circuits = entrants.map(({ members }) => members)
  const named = circuits.map((members) => {
    const names = namesOf(members, graph)
    return { ...names, nodes: names.edges ? componentsOf(names) : names.nodes, size: circuitSize(names) }
  })
  const patchedSets = named.map(({ nodes }) => nodes.map(parseNode))

  const plan = { stage: 'Scoring circuits', pairs: study.pairs, ablation, circuits }
  const prompts = await overPairRuns(context, plan, async (runs, advance) => {
    const score = await outcomeScorer(context, runs.pairs, runs.clean.final)
    const margin = await metricScorer(context, 'logit-diff', runs.pairs, runs.clean.final)
    const corrupt = await scoreEach(margin, runs.corrupt)
    const patched = transposed(await scorePatched(context, runs, patchedSets, margin, (part) => advance(part / 2)))
    const ablated = transposed(await scoreCircuits(context, runs, circuits, score, (part) => advance((1 + part) / 2)))
    return (await scoreEach(score, runs.clean)).map((full, prompt) => ({
      full,
      corrupt: corrupt[prompt]!.logitDiff,
      patched: patched[prompt]!.map(logitDiffOf),
      ablated: ablated[prompt]!,
    }))
  })

  const fullRun = prompts.map(({ full }) => full)
  const full = fullRun.map(logitDiffOf)
  const fullByTemplate = byTemplate(study, full)
  const corrupt = prompts.map((prompt) => prompt.corrupt)
  const runOf = (entrant: number) => prompts.map(({ ablated }) => ablated[entrant]!)

  const scored = entrants.map(({ members, ...entrant }, index): ScoredCircuit => {
    const run = runOf(index)
    const circuit = run.map(logitDiffOf)
    const empty = entrants.findIndex((other) => other.role === 'empty' && kindOf(other.members) === kindOf(members))
    const patched = prompts.map((prompt) => prompt.patched[index]!)
    const recovered = (figure: (outcome: Outcome) => number) => ratioOf(run.map(figure), fullRun.map(figure))
    return {
      ...entrant,
      ...named[index]!,
      keepMlps: members.keepMlps,
      ...recoveryOf(study, circuit, full, runOf(empty).map(logitDiffOf)),
      patchedRecovery: ratioOf(minus(patched, corrupt), minus(full, corrupt)),
      centredRecovery: recovered(centredDiff),
      centredAnswerRecovery: recovered(centredAnswer),
      biasFreeRecovery: recovered(({ biasFreeDiff }) => biasFreeDiff),
      kl: meanOf(run.map(({ kl }) => kl)),
      topAgreement: meanOf(run.map(({ agrees }) => Number(agrees))),
      probDiff: meanOf(run.map(({ probDiff }) => probDiff)),
      byTemplate: byTemplate(study, circuit).map((own, template) => ({
        logitDiff: meanOf(own),
        recovery: ratioOf(own, fullByTemplate[template]!),
      })),
      byPrompt: circuit,
    }
  })
  return { full: fullRun, circuits: scored.sort(byRank) }
}
