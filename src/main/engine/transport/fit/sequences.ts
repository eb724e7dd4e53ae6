// What both kinds of fit start from.
import { createHash } from 'node:crypto'
import { InputError } from '@shared/failure'
import type { RequestOf } from '@shared/requests'
import type { TransportFit } from '@shared/transports'
import { encodeText } from '../../../prompts/encode'
import type { Model } from '../../model/model'

export const hashOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex')

export type FitSettings = Pick<TransportFit, 'tokens' | 'skipFirst' | 'bos'>

export const settingsOf = ({ info }: Model, { tokens, skipFirst, bos }: RequestOf<'fit'>): FitSettings => ({
  tokens,
  skipFirst,
  bos: bos && info.bos !== null,
})

/** How the first settings differ from the second, if they do. */
export function settingsDifference(own: FitSettings, other: FitSettings): string | null {
  if (own.tokens !== other.tokens) return `${own.tokens} tokens a sequence, not ${other.tokens}`
  if (own.skipFirst !== other.skipFirst) return `the first ${own.skipFirst} positions skipped, not ${other.skipFirst}`
  return own.bos === other.bos ? null : `BOS ${own.bos ? 'on, not off' : 'off, not on'}`
}

/** Null for a sequence with no position to fit on. */
export function readSequences(model: Model, { corpus, tokens, skipFirst, bos }: RequestOf<'fit'>): (number[] | null)[] {
  const { context, layers } = model.info
  if (layers < 2) throw new InputError('This model has one block, so there is no layer to fit. Use the logit lens.')
  if (tokens > context)
    throw new InputError(`This model takes at most ${context} tokens, not ${tokens}. Fit on fewer tokens.`)
  const sequences = corpus.texts
    .map((text) => encodeText(model.tokenizer, text, bos).slice(0, tokens))
    .map((ids) => (ids.length >= skipFirst + 2 ? ids : null))
  if (sequences.some((ids) => ids)) return sequences
  throw new InputError(
    `No sequence of ${corpus.name}, cut to ${tokens} tokens, has the ${skipFirst + 2} that a fit needs when it skips ` +
      `the first ${skipFirst}. Use longer sequences, or skip fewer tokens.`,
  )
}
