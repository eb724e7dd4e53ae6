// Which positions a protocol reads, in a prompt and in its control.
import type { ProtocolSettings } from '@shared/protocols'
import { quote } from '../../../prompts/row-faults'
import type { TokenizedPrompt } from '../../../prompts/tokenize'
import { labelled, sharedLength } from '../places'
import type { Control } from './controls'
import type { Side } from './rank-search'

/**
 * A row's labels count its prompt's tokens. In a control of another length, a label is found by the tokens that the two
 * share before it, or after it.
 */
function inControl(prompt: readonly number[], control: readonly number[], position: number): number | undefined {
  if (position === prompt.length - 1) return control.length - 1
  if (prompt.length === control.length || position < sharedLength(prompt, control)) return position
  const after = prompt.length - 1 - position
  const endsAlike = after <= sharedLength(prompt.toReversed(), control.toReversed()) && after < control.length
  return endsAlike ? control.length - 1 - after : undefined
}

/** @param refuse takes what is wrong with the row */
export function sidesOf(
  prompt: TokenizedPrompt,
  control: Control,
  asked: ProtocolSettings['positions'],
  refuse: (message: string) => void,
): { prompt: Side; control: Side } {
  const side = (tokens: number[], locate: (label: string) => number | undefined): Side => {
    if (asked === 'all') return { tokens, positions: [...tokens.keys()] }
    if (asked === 'last') return { tokens, positions: [tokens.length - 1] }
    return { tokens, positions: [...new Set(asked.flatMap((label) => locate(label) ?? []))] }
  }
  const controlPosition = (label: string) => {
    // A row that lacks the label is refused once, as a prompt.
    const position = labelled(control.lender ?? prompt, label, () => {})
    if (control.lender || position === undefined) return position
    const found = inControl(prompt.clean, control.tokens, position)
    if (found === undefined) {
      refuse(
        `Its control differs from it in length and on both sides of ${quote(label)}. Give it a control of equal length.`,
      )
    }
    return found
  }
  return {
    prompt: side(prompt.clean, (label) => labelled(prompt, label, refuse)),
    control: side(control.tokens, controlPosition),
  }
}
