// Finds the tokens that a tokenizer looks for in the text itself, by Python's rules. The JavaScript library's own search
// strips other spaces, and takes a token's spelling before normalisation for the one after.

export interface AddedToken {
  id: number
  content: string
  /** Whether it swallows the white space before it, and after it. */
  lstrip: boolean
  rstrip: boolean
}

/** Splits a text into the ids of the tokens in it, leftmost and then longest first, and the text between them. */
export function addedTokenFinder(tokens: AddedToken[]): (text: string) => (string | number)[] {
  const byContent = new Map(tokens.filter(({ content }) => content).map((token) => [token.content, token]))
  const spellings = [...byContent.keys()].sort((a, b) => b.length - a.length)
  const pattern = new RegExp(
    spellings.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|') || '$.',
    'g',
  )
  return (text) => {
    const parts: (string | number)[] = []
    let done = 0
    for (const { 0: content, index } of text.matchAll(pattern)) {
      const { id, lstrip, rstrip } = byContent.get(content)!
      const before = text.slice(done, index)
      parts.push(lstrip ? before.replace(/\p{White_Space}+$/u, '') : before, id)
      done = index + content.length
      if (rstrip) done += /^\p{White_Space}*/u.exec(text.slice(done))![0].length
    }
    return [...parts, text.slice(done)].filter((part) => part !== '')
  }
}
