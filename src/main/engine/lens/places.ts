import { quote } from '../../prompts/row-faults'
import type { TokenizedPrompt } from '../../prompts/tokenize'

/** How many tokens two sequences share at their start. */
export function sharedLength(left: readonly number[], right: readonly number[]): number {
  const parting = left.findIndex((id, index) => id !== right[index])
  return parting < 0 ? left.length : parting
}

export function labelled(
  { positions }: Pick<TokenizedPrompt, 'positions'>,
  label: string,
  refuse: (message: string) => void,
): number | undefined {
  if (Object.hasOwn(positions, label)) return positions[label]
  const known = Object.keys(positions).map(quote).join(', ')
  refuse(`It has no position ${quote(label)} within its tokens. Add one to its "positions", or choose from ${known}.`)
  return undefined
}
