import type { PromptSet } from '@shared/prompts'
import type { Estimate, Flag } from '@shared/results'
import { tokenizePrompts, type TokenizedPrompt } from '../../prompts/tokenize'
import { pack } from '../model/forward/packing'
import type { Context } from '../model/model'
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

/** Batches whose cached runs take a fixed amount of memory, however many prompts there are. */
export function batchPairs(context: Context, pairs: readonly Pair[]): Pair[][] {
  const { width, layers } = context.model.info
  const mostTokens = (8 * context.runner.chunkSize) / (baseSites.length * layers * width)
  return pack(
    context,
    pairs.toSorted((a, b) => a.clean.length - b.clean.length),
    ({ clean }) => ({ rows: clean.length, length: clean.length }),
    (_, rows, next) => rows + next.clean.length > mostTokens,
  )
}

export function unsolvedFlags({ value, low }: Estimate): Flag[] {
  if ((low ?? value) > 0) return []
  const message = `The model does not clearly prefer the answers on the clean prompts (logit difference ${value.toFixed(2)}), so there may be no mechanism to find.`
  return [{ code: 'task-unsolved', message }]
}
