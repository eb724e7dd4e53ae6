// A metric's gradient at the input of every destination, summed over several steps, as one graph.
import { slots, ungroup, type Slot } from '../../model/forward/attention'
import { Batch, type Strand } from '../../model/forward/batch'
import { block, type BlockOptions } from '../../model/forward/block'
import { projectApart } from '../../model/forward/heads-apart'
import { normalise, project, spreadOf, unscaled } from '../../model/forward/layers'
import type { Model } from '../../model/model'
import { pullBack } from '../../tensor/gradient'
import { range } from '../../tensor/shape'
import { concat, constant, scalar, type Tensor } from '../../tensor/tensor'
import type { BaseRun } from '../patcher'

const overSteps = (values: Tensor, steps: number) => values.reshape(steps, -1).reduce('sum', -2)

/**
 * For each slot, `[heads, rows × width]`: the gradient at each head's own copy of the block's input.
 * Those are the largest tensors of the job, so they are made once and not for each step. A projection is
 * L(x) / spread(x) + constant. L is linear, so the steps' cotangents are summed before they go back through it, and
 * the way back through the spread is one direction for each row and step.
 * @param read each slot's projections with their gradients, `[steps × rows, heads, headSize]`
 */
function headGradients(model: Model, layer: number, input: Tensor, steps: number, read: [Tensor, Tensor][]): Tensor[] {
  const { heads, headSize, width } = model.architecture
  const weights = model.weights.blocks[layer]!
  const rows = input.extent(0) / steps
  const spread = spreadOf(model, input)
  const [towardsSpread] = pullBack(spread, scalar(-1).div(spread).reshape(1, -1, 1), [input])
  const directions = towardsSpread!.reshape(steps, rows, width).swapAxes(-3, -2)
  const atZero = normalise(model, constant(new Float32Array(width), [1, width]), weights.attentionNorm)
  // Only the way back through these copies is computed.
  const copies = scalar(0).expand([heads, rows, width])
  const linear = unscaled(model, copies, weights.attentionNorm)

  return slots.map((slot, index) => {
    const [projection, g] = read[index]!
    const summed = overSteps(g.div(spread.reshape(-1, 1, 1)), steps).reshape(1, rows, heads, headSize)
    const [direct] = pullBack(projectApart(model, layer, slot, range(0, heads), linear), summed, [copies])
    const varying = projection.sub(ungroup(project(atZero, weights[slot]).reshape(-1, headSize), heads))
    const shares = g.mul(varying).reduce('sum').reshape(steps, rows, heads).swapAxes(-3, -2)
    const throughSpread = shares.matmul(directions, { transposeLeft: true }).swapAxes(-3, -2)
    return direct!.add(throughSpread).reshape(heads, -1)
  })
}

/** A block's output, and its backward pass: to its input, and to its destinations. */
function differentiableBlock(
  model: Model,
  layer: number,
  input: Tensor,
  batch: Batch,
  steps: number,
  cache: BlockOptions['cache'],
) {
  const { heads, parallel } = model.architecture
  const read = {} as Record<Slot, Tensor>
  const projected = (slot: Slot, projection: Tensor) => (read[slot] = ungroup(projection, heads))
  const sites = block(model, layer, input, batch, { cache, projected })

  const back = (g: Tensor) => {
    const [atMlp] = pullBack(sites.mlp, g, [parallel ? input : sites.mid]) as [Tensor]
    const atMid = g.add(atMlp)
    const projections = slots.map((slot) => read[slot])
    const [throughHeads, ...atProjections] = pullBack(sites.attention, parallel ? g : atMid, [input, ...projections])
    const pairs = projections.map((projection, index): [Tensor, Tensor] => [projection, atProjections[index]!])
    const atDestinations = concat(-2, [...headGradients(model, layer, input, steps, pairs), overSteps(atMlp, steps)])
    return { atInput: atMid.add(throughHeads!), atDestinations }
  }
  return { output: sites.output, back }
}

/**
 * For each layer and then the logits, `[destinations, rows × width]`.
 * @param embeddings `[steps, rows, width]`, for strands that run to their prompts' ends
 * @param seed gives the metric's gradient at the final stream, which has a row for each strand of each step
 */
export function destinationGradients(
  model: Model,
  embeddings: Tensor,
  strands: readonly Strand[],
  corrupt: BaseRun,
  seed: (final: Tensor) => Tensor,
): Tensor[] {
  const { heads, width } = model.architecture
  const steps = embeddings.extent(0)
  // Each step has a copy of the cached rows that it reads, since a row that is read twice is slow to differentiate.
  const cachedRows: number[] = []
  const repeated = range(0, steps).flatMap(() =>
    strands.map(({ positions, cachedAt }) => {
      cachedRows.push(...range(cachedAt, cachedAt + positions[0]!))
      return { positions, cachedAt: cachedRows.length - positions[0]! }
    }),
  )
  const batch = new Batch({ heads, keyValueHeads: heads }, repeated)

  let stream = embeddings.reshape(-1, width)
  const backs = corrupt.layers.map(({ key, value }, layer) => {
    const cache = { key: key.gather(-3, cachedRows), value: value.gather(-3, cachedRows) }
    const { output, back } = differentiableBlock(model, layer, stream, batch, steps, cache)
    stream = output
    return back
  })
  const final = batch.last.select(stream)
  let [g] = pullBack(final, seed(final), [stream]) as [Tensor]
  const gradients = [overSteps(g, steps)]
  for (const back of backs.reverse()) {
    const { atInput, atDestinations } = back(g)
    gradients.unshift(atDestinations)
    g = atInput
  }
  return gradients
}
