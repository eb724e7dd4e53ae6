import type { PromptSet } from '@shared/prompts'
import { tokenizePrompts, type TokenizedPrompt } from '../../prompts/tokenize'
import { pack } from '../model/forward/packing'
import type { Context } from '../model/model'
import { range } from '../tensor/shape'
import { baseSites } from './patcher'

/** A clean prompt with its corrupt one, of the same length. */
export interface Pair extends TokenizedPrompt {
  corrupt: number[]
  /** Its place in the set. */
  index: number
  /** Before this position the two runs are the same. It is the length if they never differ. */
  firstDifference: number
}

export function readPairs({ model }: Context, set: PromptSet, bos: boolean) {
  const { prompts, notes } = tokenizePrompts(set, model.tokenizer, { bos, purpose: 'circuit' })
  const pairs = prompts.map((prompt, index): Pair => {
    const corrupt = prompt.corrupt!
    const differs = prompt.clean.findIndex((id, position) => id !== corrupt[position])
    return { ...prompt, corrupt, index, firstDifference: differs < 0 ? corrupt.length : differs }
  })
  return { pairs, notes }
}

/** From where the two runs first differ to the end. The last position is always among them. */
export const differingPositions = ({ clean, firstDifference }: Pair): number[] =>
  range(Math.min(firstDifference, clean.length - 1), clean.length)

/**
 * Batches whose cached runs take a fixed amount of memory, however many prompts there are.
 * @param forEdges whether what every head writes will be held too
 */
export function batchPairs(context: Context, pairs: readonly Pair[], forEdges = false): Pair[][] {
  const { width, layers, heads } = context.model.info
  const vectors = Math.max(baseSites.length, forEdges ? heads + 2 : 0)
  const mostTokens = (8 * context.runner.chunkSize) / (vectors * layers * width)
  return pack(
    context,
    pairs.toSorted((a, b) => a.clean.length - b.clean.length),
    ({ clean }) => ({ rows: clean.length, length: clean.length }),
    (_, rows, next) => rows + next.clean.length > mostTokens,
  )
}

export const tokensOf = (pairs: readonly Pair[], side: 'clean' | 'corrupt'): number[][] =>
  pairs.map((pair) => pair[side])
