// The model's two ends: tokens to the stream, and the stream to a score for each token.
import { InputError } from '@shared/failure'
import { spans, type Span } from '../../tensor/shape'
import { concat, constant, type Tensor } from '../../tensor/tensor'
import type { Context, Model } from '../model'
import type { VocabularyTable } from '../weights'
import { normalise } from './layers'

/** Copied on the host, so that a device needs only the rows in use. */
export function rowsOf(table: VocabularyTable, indices: readonly number[]): Tensor {
  const width = table[0]!.extent(-1)
  const data = new Float32Array(indices.length * width)
  indices.forEach((index, place) => {
    let row = index
    for (const piece of table) {
      if (row < piece.extent(0)) return data.set(piece.data.subarray(row * width, (row + 1) * width), place * width)
      row -= piece.extent(0)
    }
    throw new InputError(`The tokenizer gave the id ${index}, which the model lacks. Use the model's own tokenizer.`)
  })
  return constant(data, [indices.length, width])
}

export function embed({ weights, architecture }: Model, sequences: readonly (readonly number[])[]): Tensor {
  const tokens = rowsOf(weights.embedding, sequences.flat()).mul(architecture.embeddingScale)
  if (!weights.positions) return tokens
  return tokens.add(
    rowsOf(
      [weights.positions],
      sequences.flatMap((ids) => [...ids.keys()]),
    ),
  )
}

export function finalNorm(model: Model, stream: Tensor): Tensor {
  return normalise(model, stream, model.weights.finalNorm)
}

/** `[rows, vocabulary]`, before any softcap. */
export function scoreAll({ weights }: Model, normed: Tensor): Tensor {
  const scores = concat(
    -1,
    weights.head.map((piece) => normed.linear(piece, { transposed: true })),
  )
  return weights.headBias ? scores.add(weights.headBias) : scores
}

/** `[rows, ids]`, before any softcap. */
export function scoreSome({ weights }: Model, normed: Tensor, ids: readonly number[]): Tensor {
  return normed.linear(rowsOf(weights.head, ids), { transposed: true, bias: weights.headBias?.gather(-1, ids) })
}

/** How many rows to give `scoreAll` at once. Each call reads the whole head, so it gets more than a chunk. */
export const scoringRows = ({ model, runner }: Context): number =>
  Math.min(3.5 * runner.chunkSize, 2 ** 26) / model.architecture.vocabulary

export const scoringSpans = (context: Context, rows: number): Span[] => spans(rows, scoringRows(context))

/** A NaN would otherwise pass for rank 1, or hide behind a maximum. */
export function requireFinite(values: Float32Array): void {
  if (values.every(Number.isFinite)) return
  throw new InputError('A score is not a finite number. Check the weights and any transport for NaN or infinity.')
}
