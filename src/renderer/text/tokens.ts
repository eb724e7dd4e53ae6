export interface TokenPiece {
  text: string
  /** Whether it stands for something that cannot be seen. */
  mark: boolean
}

/** White space, control and format characters, and bytes that are not a whole character. */
const unseen = /(<0x[0-9A-F]{2}>|[\p{White_Space}\p{Cc}\p{Cf}])/u
const marks: Record<string, string> = { ' ': '·', '\n': '\\n', '\t': '\\t', '\r': '\\r' }

function markFor(hidden: string): string {
  if (hidden.startsWith('<')) return `\\x${hidden.slice(3, 5)}`
  return marks[hidden] ?? `\\u{${hidden.codePointAt(0)!.toString(16).toUpperCase()}}`
}

export function tokenPieces(text: string): TokenPiece[] {
  // Splitting on a group puts what it caught at the odd places.
  return text
    .split(unseen)
    .map((piece, index) => (index % 2 ? { text: markFor(piece), mark: true } : { text: piece, mark: false }))
    .filter((piece) => piece.text)
}

export const visibleToken = (text: string) =>
  tokenPieces(text)
    .map((piece) => piece.text)
    .join('')
