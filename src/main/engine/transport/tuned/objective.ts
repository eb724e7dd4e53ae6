// The tuned lens's loss, KL(model ‖ lens), and its gradient. Nearly all their cost is the product with the head.
import { Batch } from '../../model/forward/batch'
import { softcap } from '../../model/forward/block'
import { pack } from '../../model/forward/packing'
import { pass } from '../../model/forward/pass'
import { embed, finalNorm, requireFinite, scoreAll, scoringSpans } from '../../model/forward/vocabulary'
import type { Context, Model } from '../../model/model'
import { pullBack } from '../../tensor/gradient'
import { concat, constant, type Tensor } from '../../tensor/tensor'
import { translate, type Translator } from './translator'

/** The stream leaving each block, at the positions that a fit uses: `skipFirst` to the last but one. */
export function statesOf(context: Context, sequences: readonly number[][], skipFirst: number): Promise<Tensor[]> {
  const { model, runner } = context
  const read = sequences.map((ids) => ids.slice(0, -1))
  return runner.scoped(async () => {
    const parts: Tensor[][][] = []
    for (const members of pack(context, read, ({ length }) => ({ rows: length, length }))) {
      const batch = Batch.whole(model.architecture, members)
      const rows = batch.all.rows.flatMap(({ position }, row) => (position >= skipFirst ? [row] : []))
      const keep = ({ output }: { output: Tensor }) => [output.gather(-2, rows)]
      parts.push((await pass(context, batch, embed(model, members), { keep })).kept)
    }
    return runner.compute(
      parts[0]!.map((_, layer) =>
        concat(
          -2,
          parts.map((kept) => kept[layer]![0]!),
        ),
      ),
    )
  })
}

const logitsOf = (model: Model, stream: Tensor) =>
  softcap(scoreAll(model, finalNorm(model, stream)), model.architecture.finalSoftcap)

/** −Σ p log softmax(logits), for each row. */
function crossEntropy(probabilities: Tensor, logits: Tensor): Tensor {
  const shifted = logits.sub(logits.reduce('max'))
  return shifted.apply('exp').reduce('sum').apply('log').sub(probabilities.mul(shifted).reduce('sum'))
}

/** The mean KL over the rows of `states`, for each translator. */
export async function divergences(context: Context, translators: readonly Translator[], states: readonly Tensor[]) {
  const { model, runner } = context
  const rows = states[0]!.extent(-2)
  const means = translators.map(() => 0)
  for (const span of scoringSpans(context, rows)) {
    await runner.scoped(async () => {
      const logits = logitsOf(model, states.at(-1)!.slice(-2, ...span))
      const softmax = logits.softmax()
      const [wanted, entropy] = await runner.compute([softmax, crossEntropy(softmax, logits)])
      for (const [layer, translator] of translators.entries()) {
        const own = logitsOf(model, translate(translator, states[layer]!.slice(-2, ...span)))
        const [values] = await runner.read([crossEntropy(wanted, own).sub(entropy)])
        requireFinite(values)
        means[layer]! += values.reduce((sum, value) => sum + value) / rows
      }
    })
  }
  return means
}

/** For each translator, the gradient of its mean KL at each translated row. */
export async function slopes(context: Context, translators: readonly Translator[], states: readonly Tensor[]) {
  const { model, runner } = context
  const rows = states[0]!.extent(-2)
  const parts = translators.map((): Tensor[] => [])
  for (const span of scoringSpans(context, rows)) {
    const [wanted] = await runner.compute([logitsOf(model, states.at(-1)!.slice(-2, ...span)).softmax()])
    for (const [layer, translator] of translators.entries()) {
      const translated = translate(translator, states[layer]!.slice(-2, ...span))
      const logits = logitsOf(model, translated)
      const [slope] = pullBack(
        logits,
        logits
          .softmax()
          .sub(wanted)
          .reshape(1, ...logits.shape),
        [translated],
      )
      parts[layer]!.push(...(await runner.compute([slope!.reshape(...translated.shape)])))
    }
    runner.release([wanted])
  }
  return parts.map((own) => concat(-2, own).div(constant([rows], [1])))
}
