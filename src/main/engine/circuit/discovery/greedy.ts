// Greedy pruning. Each round tries the circuit without each of its nodes, and drops the quarter that it misses least.
// A miss is measured prompt by prompt, so that errors of opposite signs do not cancel. It is measured from the circuit,
// not from the model: a circuit that overshoots would otherwise drop all its best nodes in one round.
import { scoreRemovals } from '../circuit-runs'
import { meanOf, transposed } from '../figures'
import { overPairRuns } from '../pair-runs'
import { metricScorer } from '../scorer'
import type { Method } from './ranking'

const droppedShare = 1 / 4

export const greedy: Method = async (context, space, pairs, { metric, ablation }) => {
  let left = space.items
  const dropped: number[] = []
  while (left.length > 1) {
    const circuit = space.circuit(left)
    const removals = [[], ...circuit.nodes.map((node) => [node])]
    const plan = { stage: `Pruning ${left.length} nodes`, pairs, ablation, circuits: [circuit] }
    const prompts = await overPairRuns(context, plan, async (runs, advance) => {
      const score = await metricScorer(context, metric, runs.pairs, runs.clean.final)
      const less = transposed(await scoreRemovals(context, runs, circuit, removals, score, advance))
      return less.map(([whole, ...own]) => own.map((found) => Math.abs(found.metric - whole!.metric)))
    })
    const misses = transposed(prompts).map(meanOf)
    const ranked = [...left.keys()].sort((a, b) => misses[b]! - misses[a]!).map((index) => left[index]!)
    dropped.unshift(...ranked.splice(-Math.max(1, Math.floor(droppedShare * left.length))))
    left = ranked
  }
  return { order: [...left, ...dropped] }
}
