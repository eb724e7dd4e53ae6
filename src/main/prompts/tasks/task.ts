import { InputError } from '@shared/failure'
import type { PromptRow } from '@shared/prompts'
import type { WordLists } from '@shared/tasks'
import type { RandomStream } from '../../random/stream'
import { encodeContinuation } from '../encode'
import type { Tokenizer } from '../tokenizer'

export type DrawnRow = Omit<PromptRow, 'row' | 'template' | 'positions'>

export interface Template {
  name: string
  /** Label → token index, counted without BOS. They hold for every row that fits. */
  positions: Record<string, number>
  draw(random: RandomStream): DrawnRow
  /** The rows that fit are equally long, as mean ablation needs. */
  fits(row: DrawnRow): boolean
}

/**
 * A task gives its templates for a tokenizer, or throws `Unbuildable`. They come in groups that are used together or not
 * at all, such as a sentence's two name orders.
 */
export type Task = (tokenizer: Tokenizer) => Template[][]

/** Its message is the rest of a sentence that says why a task cannot be built for a tokenizer. */
export class Unbuildable extends InputError {}

type Entry = WordLists[string][number]

/** The forms of an entry that are not one token after a space. */
export function splitForms(tokenizer: Tokenizer, entry: Entry): string[] {
  const forms = typeof entry === 'string' ? [entry] : Object.values(entry)
  return forms.filter((form) => encodeContinuation(tokenizer, ` ${form}`).length !== 1)
}

/** Each list's different entries whose every form is one token. */
export function singleTokenWords(tokenizer: Tokenizer, words: WordLists): WordLists {
  const usable = (entries: Entry[]) =>
    [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()].filter(
      (entry) => splitForms(tokenizer, entry).length === 0,
    )
  return Object.fromEntries(Object.entries(words).map(([list, entries]) => [list, usable(entries)]))
}
