// Edge attribution patching:   score(u → v) = mean over prompts of  Σ_positions (clean_u − corrupt_u) · ∂metric/∂input_v
// EAP takes the gradient in the clean run. EAP-IG averages it over embeddings on the way from corrupt to clean.
// Nothing is sent before the prompts differ, so those rows take no part in either pass.
import type { Metric } from '@shared/circuits'
import { InputError } from '@shared/failure'
import { pack } from '../../model/forward/packing'
import { trace } from '../../model/forward/trace'
import { requireFinite } from '../../model/forward/vocabulary'
import type { Context } from '../../model/model'
import { range } from '../../tensor/shape'
import { concat, constant, type Tensor } from '../../tensor/tensor'
import { differingRows, inputDifference, sentWhenClean } from '../edge-base'
import { graphOf } from '../members'
import { batchPairs, differingPositions, tokensOf, type Pair } from '../pairs'
import { baseSites } from '../patcher'
import { Walk } from '../walk'
import { destinationGradients } from './destination-gradients'
import { metricGradient } from './metric-gradient'
import { byAbsoluteScore, type Method } from './ranking'

/** Adds one batch's part to `totals`, a `[destination][source]` table. `shares` are the steps, with 1 the clean run. */
async function attributeEdges(
  context: Context,
  pairs: Pair[],
  metric: Metric,
  shares: number[],
  totals: Float64Array,
  advance: (fraction: number) => void,
) {
  const { model, runner } = context
  const { heads, layers, width } = model.info
  const clean = await trace(context, tokensOf(pairs, 'clean'), ['z', 'mlp'])
  const corrupt = await trace(context, tokensOf(pairs, 'corrupt'), baseSites)
  const [difference] = await runner.compute([inputDifference(model, pairs)])

  // The steps of a few prompts go through one graph, unless a prompt is too long for that. What the sources send
  // takes the room of two more steps.
  const mostRows = (16 * runner.chunkSize) / ((heads + 2) * layers * width)
  const rowsOf = (prompt: number) => differingPositions(pairs[prompt]!).length
  const together = pairs.every((_, prompt) => rowsOf(prompt) * (shares.length + 2) <= mostRows)
  const stepSets = together ? [shares] : shares.map((share) => [share])
  const steps = stepSets[0]!.length
  const extentOf = (prompt: number) => ({ rows: steps * rowsOf(prompt), length: pairs[prompt]!.clean.length })
  const full = (_: unknown, rows: number, next: number) => (rows / steps + rowsOf(next)) * (steps + 2) > mostRows

  for (const prompts of pack(context, [...pairs.keys()], extentOf, full)) {
    const { strands, rows } = differingRows(pairs, prompts, corrupt)
    const repeated = range(0, steps).flatMap(() => prompts)
    const moved = difference.gather(-2, rows)
    const own = repeated.map((prompt) => pairs[prompt]!)
    const seed = (final: Tensor) => metricGradient(model, metric, final, own, clean.final.gather(-2, repeated))
    for (const set of stepSets) {
      const input = moved.mul(constant(set, [steps, 1, 1])).add(corrupt.layers[0]!.residual.gather(-2, rows))
      const atDestinations = destinationGradients(model, input, strands, corrupt, seed)
      const sent = sentWhenClean(model, moved, clean, corrupt, rows)
      const [products] = await runner.read([
        concat(
          -2,
          atDestinations.map((part) => part.linear(sent, { transposed: true })),
        ),
      ])
      requireFinite(products)
      products.forEach((product, edge) => (totals[edge]! += product))
    }
    advance((prompts.at(-1)! + 1) / pairs.length)
  }
}

const attribution =
  (shares: number[]): Method =>
  async (context, space, pairs, { metric }) => {
    if (metric === 'kl' && shares.every((share) => share === 1)) {
      throw new InputError(
        'KL is least in the clean run, so its gradient there is zero, and EAP has nothing to go by. Use eap-ig, or another metric.',
      )
    }
    const totals = new Float64Array(graphOf(context.model).tableSize)
    await new Walk(context, 'Scoring edges', pairs.length).through(
      batchPairs(context, pairs),
      async (batch, advance) => {
        await attributeEdges(context, batch, metric, shares, totals, advance)
        return []
      },
    )
    return byAbsoluteScore(
      space,
      totals.map((total) => total / (shares.length * pairs.length)),
    )
  }

export const eap = attribution([1])
/** The steps of the EAP-IG library, whose published figures these reproduce. */
export const eapIg = attribution([0, 0.2, 0.4, 0.6, 0.8])
