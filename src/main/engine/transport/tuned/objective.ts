// The tuned lens's loss, KL(model ‖ lens), and its gradient. Nearly all their cost is the product with the head.
import { Batch } from '../../model/forward/batch'
import { softcap } from '../../model/forward/block'
import { pack } from '../../model/forward/packing'
import { pass } from '../../model/forward/pass'
import { embed, finalNorm, requireFinite, scoreAll, scoringRows, scoringSpans } from '../../model/forward/vocabulary'
import type { Context, Model } from '../../model/model'
import { pullBack } from '../../tensor/gradient'
import { range, spans, type Span } from '../../tensor/shape'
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

/** Some rows of several layers, translated: `[layers, rows, width]`. Few rows alone would make the head's product slow. */
function stacked(context: Context, translators: readonly Translator[], states: readonly Tensor[], [start, end]: Span) {
  const parts = translators.map((translator, layer) =>
    translate(translator, states[layer]!.slice(-2, start, end)).reshape(1, end - start, -1),
  )
  return spans(parts.length, scoringRows(context) / (end - start)).map((span) => concat(-3, parts.slice(...span)))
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
      let layer = 0
      for (const translated of stacked(context, translators, states, span)) {
        const [sums] = await runner.read([
          crossEntropy(wanted, logitsOf(model, translated)).sub(entropy).reduce('sum', -2),
        ])
        requireFinite(sums)
        for (const sum of sums) means[layer++]! += sum / rows
      }
    })
  }
  return means
}

/** For each translator, the gradient of its mean KL at each translated row. */
export async function slopes(context: Context, translators: readonly Translator[], states: readonly Tensor[]) {
  const { model, runner } = context
  const [rows, width] = states[0]!.shape as [number, number]
  const bySpan: Tensor[][] = []
  for (const span of scoringSpans(context, rows)) {
    const [wanted] = await runner.compute([logitsOf(model, states.at(-1)!.slice(-2, ...span)).softmax()])
    const byLayer: Tensor[] = []
    for (const translated of stacked(context, translators, states, span)) {
      const logits = logitsOf(model, translated)
      const excess = logits.softmax().sub(wanted)
      const [found] = await runner.compute(pullBack(logits, excess.reshape(1, ...logits.shape), [translated]))
      for (const at of range(0, translated.extent(0))) byLayer.push(found!.slice(-3, at, at + 1).reshape(-1, width))
    }
    bySpan.push(byLayer)
    runner.release([wanted])
  }
  const partsOf = (layer: number) => bySpan.map((byLayer) => byLayer[layer]!)
  return translators.map((_, layer) => concat(-2, partsOf(layer)).div(constant([rows], [1])))
}
