// What the model loses when only a circuit is ablated, and what the circuit loses without each of its nodes.
import { componentName, componentsOf, parseEdge } from '@shared/circuits'
import type { RequestOf } from '@shared/requests'
import type { AblateResult } from '@shared/results'
import type { Context } from '../model/model'
import { circuitFlags } from './circuit-flags'
import { scoreCircuits, scoreKnockout, scoreRemovals } from './circuit-runs'
import { intervalWords } from './difference'
import { logitDiffOf, meanOf, minus, ratioOf, transposed } from './figures'
import { edgeMembers, graphOf, readMembers, type Members } from './members'
import { overPairRuns, type PairRuns } from './pair-runs'
import { metricScorer, scoreEach, type Score, type Scorer } from './scorer'
import { openStudy, taskFindings } from './study'
import type { Advance } from './walk'

/** Scores the circuit, the model without it, and the circuit without each of `components`. */
type Trial = (runs: PairRuns, score: Scorer<Score>, advance: Advance) => Promise<Score[][]>

function nodeTrial(context: Context, members: Members, components: readonly string[]): Trial {
  const removals = components.map((name) => members.nodes.filter((node) => componentName(node) === name))
  return async (runs, score, advance) => [
    ...(await scoreCircuits(context, runs, [members], score)),
    await scoreKnockout(context, runs, members.nodes, score),
    ...(await scoreRemovals(context, runs, members, removals, score, advance)),
  ]
}

function edgeTrial(context: Context, edges: readonly number[], components: readonly string[]): Trial {
  const graph = graphOf(context.model)
  const inside = new Set(edges)
  const ends = edges.map((edge) => parseEdge(graph.name(edge)))
  const without = (name: string) => edges.filter((_, index) => ends[index]!.from !== name && ends[index]!.to !== name)
  const outside = graph.allEdges().filter((edge) => !inside.has(edge))
  const circuits = [edges, outside, ...components.map(without)].map(edgeMembers)
  return (runs, score, advance) => scoreCircuits(context, runs, circuits, score, advance)
}

function describe({
  name,
  knockout: { lost },
  removals,
}: Pick<AblateResult, 'name' | 'knockout' | 'removals'>): string {
  if (lost.value === null) return 'The full model has a margin of zero, so there is nothing to lose.'
  const [first] = removals
  const costliest = first
    ? `, and the circuit loses most without ${first.node} (${first.cost.value!.toFixed(2)} of R)`
    : ''
  return (
    `With only "${name}" ablated the model loses ${lost.value.toFixed(2)} of its margin${intervalWords(lost.interval)}` +
    `${costliest}; other parts may stand in for what is ablated, so a small loss does not show that a part is unused.`
  )
}

export async function ablate(context: Context, request: RequestOf<'ablate'>): Promise<AblateResult> {
  const { model } = context
  const { circuit, ablation } = request
  const study = openStudy(context, request)
  const { pairs, resampler } = study
  const members = readMembers(circuit, model, pairs, ablation)
  const components = componentsOf(circuit)
  const trial = members.edges ? edgeTrial(context, members.edges, components) : nodeTrial(context, members, components)

  // The knockout takes its replacements from the empty circuit without MLPs.
  const plan = { stage: 'Ablating', pairs, ablation, circuits: [members, { ...members, keepMlps: false }] }
  const prompts = await overPairRuns(context, plan, async (runs, advance) => {
    const score = await metricScorer(context, 'logit-diff', runs.pairs, runs.clean.final)
    return transposed([await scoreEach(score, runs.clean), ...(await trial(runs, score, advance))])
  })
  const [full, whole, knockedOut, ...less] = transposed(prompts).map((scores) => scores.map(logitDiffOf))
  const removals = less.map((own, index) => ({
    node: components[index]!,
    recovery: ratioOf(own, full!),
    cost: resampler.ratio(minus(whole!, own), full!),
  }))
  const figures = {
    name: circuit.name,
    ablation,
    fullLogitDiff: meanOf(full!),
    recovery: resampler.ratio(whole!, full!),
    knockout: { logitDiff: meanOf(knockedOut!), lost: resampler.ratio(minus(full!, knockedOut!), full!) },
    removals: removals.sort((a, b) => (b.cost.value ?? 0) - (a.cost.value ?? 0)),
  }
  const flags = circuitFlags([circuit], model.info, pairs, ablation)
  return { ...figures, ...taskFindings(study, full!, describe(figures), flags) }
}
