import { InputError } from '@shared/failure'
import type { Tokenizer } from './tokenizer'

/** A text's tokens, after one BOS if that is asked for and the model has one. */
export function encodeText(tokenizer: Tokenizer, text: string, bos: boolean): number[] {
  const ids = tokenizer.encode(text)
  return bos && tokenizer.bos !== null && ids[0] !== tokenizer.bos ? [tokenizer.bos, ...ids] : ids
}

/** Why the model cannot take this text, as the rest of a sentence about it. */
export function lengthFault(tokenizer: Tokenizer, text: string, ids: number[]): string | null {
  if (text === '' || ids.length === 0) return 'is empty. Give it some text.'
  if (ids.length <= tokenizer.context) return null
  return `has ${ids.length} tokens, and the model takes at most ${tokenizer.context}. Shorten it.`
}

export function encodePrompt(tokenizer: Tokenizer, text: string, bos: boolean): number[] {
  const ids = encodeText(tokenizer, text, bos)
  const fault = lengthFault(tokenizer, text, ids)
  if (fault) throw new InputError(`The prompt ${fault}`)
  return ids
}

const continuations = new WeakMap<Tokenizer, Map<string, readonly number[]>>()
const mostContinuationsKept = 100_000

/**
 * The tokens that write `text` after a prompt. Encoded alone, it would get the space that SentencePiece puts before a
 * text. Encoded with the prompt, it could fuse with the last token (` 13` and `00` give ` 1300`), which the model has
 * already read. So it is encoded after a character that it cannot fuse with.
 */
export function encodeContinuation(tokenizer: Tokenizer, text: string): readonly number[] {
  const known = continuations.get(tokenizer) ?? new Map<string, readonly number[]>()
  const cached = known.get(text)
  if (cached) return cached

  const anchor = /^\s/.test(text) ? 'a' : '\n'
  const before = tokenizer.encode(anchor)
  const joined = tokenizer.encode(anchor + text)
  const ids = before.every((id, index) => id === joined[index]) ? joined.slice(before.length) : tokenizer.encode(text)
  if (known.size >= mostContinuationsKept) known.clear()
  continuations.set(tokenizer, known.set(text, ids))
  return ids
}

/** The tokens that a probe stands for. There may be none. */
export function probeSpellings(tokenizer: Tokenizer, probe: string | number): number[] {
  if (typeof probe === 'number') return probe < tokenizer.vocabulary ? [probe] : []
  if (probe === '') return []
  const lower = probe.toLowerCase()
  const capitalised = lower.replace(/^./u, (first) => first.toUpperCase())
  const spellings = probe.startsWith(' ') ? [probe] : [probe, lower, capitalised].flatMap((word) => [` ${word}`, word])
  const singles = spellings.map((text) => encodeContinuation(tokenizer, text)).filter((ids) => ids.length === 1)
  return [...new Set(singles.flat())]
}
