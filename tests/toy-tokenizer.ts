import { InputError } from '@shared/failure'

/**
 * A tokenizer small enough to reason about: the longest listed word, or else one character. With `addsSpace` it puts a
 * space before the text, as SentencePiece does.
 */
export function toyTokenizer(words: string[], { addsSpace = false, hasBos = true, context = 20 } = {}) {
  const characters = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index))
  const pieces = ['<s>', '\n', ...characters, ...words]
  const longestFirst = pieces.toSorted((a, b) => b.length - a.length)
  return {
    encode(text: string) {
      const ids = []
      let rest = addsSpace && text !== '' && !text.startsWith('<s>') ? ` ${text}` : text
      while (rest !== '') {
        const piece = longestFirst.find((candidate) => rest.startsWith(candidate))
        if (!piece) throw new InputError(`The token "${rest[0]}" is not the model's.`)
        ids.push(pieces.indexOf(piece))
        rest = rest.slice(piece.length)
      }
      return ids
    },
    token: (id: number) => ({ id, text: pieces[id] }),
    bos: hasBos ? 0 : null,
    vocabulary: pieces.length,
    context,
    id: (piece: string) => pieces.indexOf(piece),
    texts: (ids: number[]) => ids.map((id) => pieces[id]),
  }
}
