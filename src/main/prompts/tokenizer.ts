import type { Token } from '@shared/models'

/** What reading prompts needs from a model. */
export interface Tokenizer {
  /** Adds no special token. One that is written in the text is recognised. */
  encode(text: string): number[]
  token(id: number): Token
  bos: number | null
  /** The rows of the model's head, which may be more than the tokenizer has. */
  vocabulary: number
  /** The most tokens that the model takes. */
  context: number
}
