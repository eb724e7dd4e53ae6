// One sequence's Jacobians:  J_ℓ = (1/|V|) Σ_{p∈V} Σ_{p'∈V} ∂h[L−1,p'] / ∂h[ℓ,p],  with V = {skipFirst … n−2}.
//
// Row r of J is the mean over V of the cotangent that starts as e_r at every position of V. All rows go back through a
// block together, as G of shape [rows, |V|, d]. Positions before V need no cotangent, so they are a cached prefix.
// With all d rows in hand, it is cheaper to form the MLP's d × d Jacobian once for each position (4d³ products, and d³
// to apply it) than to take each row through the MLP (8d³).
import { Batch } from '../model/forward/batch'
import { block, feedForward } from '../model/forward/block'
import { trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { pullBack } from '../tensor/gradient'
import { range, spans, type Span } from '../tensor/shape'
import { concat, identity, type Tensor } from '../tensor/tensor'

/** The most that cotangents take. It lets GPT-2 hold all its rows, and keeps large models to a share of their weights. */
const cotangentBytes = 2 ** 30

interface Plan {
  /** The rows of J that go through the model together, and the chunks that one graph takes. */
  passes: Span[][]
  formsMlp: boolean
}

function plan({ model, runner }: Context, positions: number, keys: number): Plan {
  const { width, mlpWidth, heads, headSize, parallel } = model.architecture
  const rowsInHand = Math.min(cotangentBytes, runner.freeBytes / 4) / (4 * positions * width)
  // A norm after the MLP mixes the rows before the first product, which takes the saving away.
  const plain = !parallel && !model.weights.blocks[0]!.mlpOutNorm
  const formsMlp = plain && rowsInHand >= 2 * width && width * mlpWidth <= 2 ** 25
  const rowSize = Math.max(positions * heads * keys, keys * heads * headSize, formsMlp ? 0 : positions * mlpWidth)
  const chunksOf = ([start, end]: Span) =>
    spans(end - start, runner.chunkSize / rowSize).map(([from, to]): Span => [start + from, start + to])
  return { passes: spans(width, rowsInHand).map(chunksOf), formsMlp }
}

/** Cut tiles that split one axis into one tile of the other. */
const retile = (tiles: readonly Tensor[], axis: number, [start, end]: Span, along: number) =>
  concat(
    along,
    tiles.map((tile) => tile.slice(axis, start, end)),
  )

/** G times each position's Jacobian of `mid + mlp(mid)`, in tiles of positions. No `tiles` is G = I. */
async function throughMlp(
  context: Context,
  layer: number,
  mid: Tensor,
  tiles: Tensor[] | null,
  advance: (part: number) => void,
) {
  const { model, runner } = context
  const { width, mlpWidth } = model.architecture
  const everyRow = identity(width).reshape(width, 1, width)
  const jacobians = runner.stage((x) => pullBack(x.add(feedForward(model, layer, x)), everyRow, [x])[0]!)
  const results: Tensor[] = []
  for (const span of spans(mid.extent(0), runner.chunkSize / (width * mlpWidth))) {
    const own = await jacobians(mid.slice(-2, ...span))
    const product = tiles && retile(tiles, -2, span, -3).swapAxes(-3, -2).matmul(own.swapAxes(-3, -2)).swapAxes(-3, -2)
    results.push(...(await runner.compute([product ?? own])))
    advance(span[1] / mid.extent(0))
  }
  runner.release(tiles ?? [])
  return results
}

/**
 * @param receive gets consecutive rows of one layer's J
 * @param advance gets the part of this sequence that is done
 */
export async function sequenceJacobians(
  context: Context,
  tokens: readonly number[],
  skipFirst: number,
  receive: (layer: number, firstRow: number, rows: Float32Array) => void,
  advance: (part: number) => void,
): Promise<void> {
  const { model, runner } = context
  const { layers, width } = model.info
  const end = tokens.length - 1
  const batch = new Batch(model.architecture, [{ positions: range(skipFirst, end), cachedAt: 0 }])
  const { passes, formsMlp } = plan(context, end - skipFirst, end)
  const forward = await trace(context, [tokens.slice(0, end)], ['residual', 'key', 'value', 'mid'])

  const backThrough = async (layer: number, chunks: Span[], before: Tensor[] | null, step: (part: number) => void) => {
    const { residual, key, value, mid } = forward.layers[layer]!
    const cache = skipFirst > 0 ? { key: key.slice(-3, 0, skipFirst), value: value.slice(-3, 0, skipFirst) } : undefined
    const input = residual.slice(-2, skipFirst, end)
    // The slice is a source of its own, so that no cotangent is padded back out to the prefix.
    const sites = block(model, layer, input, batch, { cache })
    const pull = runner.stage((g) => pullBack(formsMlp ? sites.mid : sites.output, g, [input])[0]!)
    const mlpShare = formsMlp ? 0.5 : 0
    const byPosition =
      formsMlp &&
      (await throughMlp(context, layer, mid.slice(-2, skipFirst, end), before, (part) => step(part * mlpShare)))

    const after: Tensor[] = []
    for (const [index, rows] of chunks.entries()) {
      const g = byPosition
        ? retile(byPosition, -3, rows, -2)
        : (before?.[index] ?? identity(width, ...rows).reshape(-1, 1, width))
      const pulled = await pull(g)
      const [mean, ...kept] = await runner.compute([pulled.reduce('mean', -2), ...(layer > 1 ? [pulled] : [])])
      receive(layer - 1, rows[0], (await runner.read([mean]))[0])
      runner.release([g, mean])
      after.push(...kept)
      step(mlpShare + ((1 - mlpShare) * (index + 1)) / chunks.length)
    }
    return after
  }

  const steps = passes.length * (layers - 1)
  let done = 0
  for (const chunks of passes) {
    let cotangents: Tensor[] | null = null
    for (let layer = layers - 1; layer > 0; layer--, done++) {
      cotangents = await runner.scoped(() =>
        backThrough(layer, chunks, cotangents, (part) => advance((done + part) / steps)),
      )
    }
  }
}
