// Edge attribution patching:   score(u → v) = mean over prompts of  Σ_positions (clean_u − corrupt_u) · ∂metric/∂input_v
// EAP takes the gradient in the clean run. EAP-IG averages it over embeddings on the way from corrupt to clean.
// Nothing is sent before the prompts differ, so those rows take no part in either pass.
import type { Metric } from '@shared/circuits'
import { InputError } from '@shared/failure'
import { slots, ungroup, type Slot } from '../../model/forward/attention'
import { Batch } from '../../model/forward/batch'
import { block, normalise } from '../../model/forward/block'
import { projectApart } from '../../model/forward/heads-apart'
import { pack } from '../../model/forward/packing'
import { trace } from '../../model/forward/trace'
import { requireFinite } from '../../model/forward/vocabulary'
import type { Context, Model } from '../../model/model'
import { pullBack } from '../../tensor/gradient'
import { range } from '../../tensor/shape'
import { concat, constant, type Tensor } from '../../tensor/tensor'
import { differingRows, inputDifference, sentWhenClean } from '../edge-base'
import { graphOf } from '../members'
import { batchPairs, differingPositions, tokensOf, type Pair } from '../pairs'
import { baseSites, type BaseRun } from '../patcher'
import { Walk } from '../walk'
import { metricGradient } from './metric-gradient'
import { byAbsoluteScore, type Method } from './ranking'

/** A block's output, and its backward pass: to its input, and to each destination as `[destinations, rows, width]`. */
function differentiableBlock(model: Model, layer: number, input: Tensor, batch: Batch, corrupt: BaseRun) {
  const { heads, parallel } = model.architecture
  const { key, value } = corrupt.layers[layer]!
  const read = {} as Record<Slot, Tensor>
  const sites = block(model, layer, input, batch.ungrouped(heads), {
    cache: { key, value },
    projected: (slot, projection) => (read[slot] = ungroup(projection, heads)),
  })

  const back = (g: Tensor) => {
    const [atMlp] = pullBack(sites.mlp, g, [parallel ? input : sites.mid]) as [Tensor]
    const atMid = g.add(atMlp)
    const atProjections = pullBack(sites.attention, parallel ? g : atMid, Object.values(read))
    // Only the way back through these is computed: each head reads the same stream, but has a gradient of its own.
    const normed = normalise(model, input, model.weights.blocks[layer]!.attentionNorm)
    const copies = normed.expand([heads, ...normed.shape])
    const atHeads = slots.map((slot, index) => {
      const [atCopies] = pullBack(projectApart(model, layer, slot, range(0, heads), copies), atProjections[index]!, [
        copies,
      ])
      return pullBack(normed, atCopies!.reshape(heads, ...normed.shape), [input])[0]!
    })
    const atInput = atHeads.reduce((total, part) => total.add(part.reduce('sum', -3)), atMid)
    return { atInput, atDestinations: [...atHeads, atMlp] }
  }
  return { output: sites.output, back }
}

/** For each layer and the logits, `[destinations, rows × width]`: the gradient at each one's input, summed over `steps` copies of the rows. */
function gradients(
  model: Model,
  input: Tensor,
  batch: Batch,
  corrupt: BaseRun,
  steps: number,
  seed: (final: Tensor) => Tensor,
) {
  const blocks = []
  let stream = input
  for (const layer of corrupt.layers.keys()) {
    blocks.push(differentiableBlock(model, layer, stream, batch, corrupt))
    stream = blocks.at(-1)!.output
  }
  const final = batch.last.select(stream)
  let [g] = pullBack(final, seed(final), [stream]) as [Tensor]
  const parts = [[g]]
  for (const { back } of blocks.reverse()) {
    const { atInput, atDestinations } = back(g)
    parts.unshift(atDestinations)
    g = atInput
  }
  const summed = (part: Tensor) => part.reshape(part.extent(0), steps, -1).reduce('sum', -2).reshape(part.extent(0), -1)
  return parts.map((own) => concat(-2, own.map(summed)))
}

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
    const batch = new Batch(
      model.architecture,
      range(0, steps).flatMap(() => strands),
    )
    const moved = difference.gather(-2, rows)
    const own = repeated.map((prompt) => pairs[prompt]!)
    const seed = (final: Tensor) => metricGradient(model, metric, final, own, clean.final.gather(-2, repeated))
    for (const set of stepSets) {
      const input = moved.mul(constant(set, [steps, 1, 1])).add(corrupt.layers[0]!.residual.gather(-2, rows))
      const atDestinations = gradients(model, input.reshape(-1, width), batch, corrupt, steps, seed)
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
  (steps: number): Method =>
  async (context, space, pairs, { metric }) => {
    if (metric === 'kl' && steps === 1) {
      throw new InputError(
        'KL is least in the clean run, so its gradient there is zero, and EAP has nothing to go by. Use eap-ig, or another metric.',
      )
    }
    const shares = range(1, steps + 1).map((step) => step / steps)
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
      totals.map((total) => total / (steps * pairs.length)),
    )
  }

export const eap = attribution(1)
export const eapIg = attribution(5)
