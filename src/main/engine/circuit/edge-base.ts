// Edges are measured from the corrupt run: a source sends what it writes now, less what it wrote there.
// Both runs are the same until the prompts differ, so only the rows from there on are computed.
import type { EdgeGraph } from '@shared/edge-graph'
import { attentionOutput } from '../model/forward/attention'
import { Batch } from '../model/forward/batch'
import { headOutputs, intoStream, someHeads } from '../model/forward/heads-apart'
import type { Trace } from '../model/forward/trace'
import { embed } from '../model/forward/vocabulary'
import type { Context, Model } from '../model/model'
import { range } from '../tensor/shape'
import { concat, type Tensor } from '../tensor/tensor'
import { graphOf } from './members'
import { differingPositions, tokensOf, type Pair } from './pairs'
import type { BaseRun } from './patcher'

export interface EdgeBase {
  graph: EdgeGraph
  corrupt: BaseRun
  batch: Batch
  /** The batch's rows, among those of the cached runs. */
  rows: number[]
  /** What each MLP reads in the corrupt run, at those rows. */
  mlpInputs: Tensor[]
  /** `[1, rows × width]`: what the input sends. */
  input: Tensor
}

/** The rows of some of a cached run's prompts, from where each pair differs. */
export function differingRows(pairs: readonly Pair[], prompts: readonly number[], { starts }: BaseRun) {
  const strands = prompts.map((prompt) => ({
    positions: differingPositions(pairs[prompt]!),
    cachedAt: starts[prompt]!,
  }))
  return { strands, rows: strands.flatMap(({ positions, cachedAt }) => positions.map((at) => cachedAt + at)) }
}

/** The clean embedding less the corrupt one, for every row of the cached runs. */
export const inputDifference = (model: Model, pairs: readonly Pair[]): Tensor =>
  embed(model, tokensOf(pairs, 'clean')).sub(embed(model, tokensOf(pairs, 'corrupt')))

export async function edgeBaseOf({ model, runner }: Context, pairs: Pair[], corrupt: BaseRun): Promise<EdgeBase> {
  const { strands, rows } = differingRows(pairs, [...pairs.keys()], corrupt)
  const mlpInputs: Tensor[] = []
  for (const [layer, { residual, z }] of corrupt.layers.entries()) {
    const stream = residual.gather(-2, rows)
    const read = model.architecture.parallel ? stream : stream.add(attentionOutput(model, layer, z.gather(-3, rows)))
    mlpInputs.push(...(await runner.compute([read])))
  }
  const [input] = await runner.compute([inputDifference(model, pairs).gather(-2, rows).reshape(1, -1)])
  return { graph: graphOf(model), corrupt, batch: new Batch(model.architecture, strands), rows, mlpInputs, input }
}

/** A norm after attention scales each head by all of them, so they can only be run together. */
export const headsAreCoupled = (model: Model): boolean => model.weights.blocks[0]!.attentionOutNorm !== undefined

/**
 * `[heads, rows × width]`: what some heads send.
 * @param z theirs alone
 * @param corruptZ all the layer's
 */
export function sentByHeads(
  model: Model,
  layer: number,
  heads: readonly number[],
  z: Tensor,
  corruptZ: Tensor,
): Tensor {
  if (!headsAreCoupled(model)) {
    return headOutputs(model, layer, heads, z.sub(someHeads(corruptZ, -2, heads))).reshape(heads.length, -1)
  }
  // Under that norm the output's bias varies too, so each head carries an equal share of it.
  const bias = model.weights.blocks[layer]!.attentionOut.bias?.div(heads.length) ?? 0
  const written = (own: Tensor) => intoStream(model, layer, headOutputs(model, layer, heads, own).add(bias), own)
  return written(z).sub(written(corruptZ)).reshape(heads.length, -1)
}

/** `[sources, rows × width]`: what every source sends in the clean run. */
export function sentWhenClean(
  model: Model,
  input: Tensor,
  clean: Trace<'z' | 'mlp'>,
  corrupt: BaseRun,
  rows: number[],
) {
  const heads = range(0, model.architecture.heads)
  const layers = clean.layers.flatMap(({ z, mlp }, layer) => {
    const other = corrupt.layers[layer]!
    return [
      sentByHeads(model, layer, heads, z.gather(-3, rows), other.z.gather(-3, rows)),
      mlp.gather(-2, rows).sub(other.mlp.gather(-2, rows)).reshape(1, -1),
    ]
  })
  return concat(-2, [input.reshape(1, -1), ...layers])
}
