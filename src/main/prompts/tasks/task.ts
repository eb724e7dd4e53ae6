import type { PromptRow } from '@shared/prompts'
import type { RandomStream } from '../../random/stream'
import { encodeContinuation } from '../encode'
import type { Tokenizer } from '../tokenizer'

/** The rows of one template are equally long, as mean ablation needs. */
export interface Template {
  name: string
  draw(random: RandomStream): Omit<PromptRow, 'row' | 'template'>
}

/**
 * A task gives its templates for a tokenizer, or an InputError where it cannot be built. They come in groups that are
 * used together or not at all, such as a sentence's two name orders.
 */
export type Task = (tokenizer: Tokenizer) => Template[][]

/** The words that are one token after a space. */
export function singleTokenWords(tokenizer: Tokenizer, words: string[]): string[] {
  return words.filter((word) => encodeContinuation(tokenizer, ` ${word}`).length === 1)
}

/** Put words into a frame's `{slot}`s. */
export function fillSlots(frame: string, words: Record<string, string>): string {
  return frame.replace(/\{(\w+)\}/g, (_, slot: string) => words[slot]!)
}

/** The index, without BOS, of the token that ends a slot's word. */
export function slotPosition(tokenizer: Tokenizer, frame: string, words: Record<string, string>, slot: string): number {
  const marker = `{${slot}}`
  return tokenizer.encode(fillSlots(frame.slice(0, frame.indexOf(marker) + marker.length), words)).length - 1
}
