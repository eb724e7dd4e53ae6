import { InputError } from '@shared/failure'
import type { TokenizedPrompt } from '../../../prompts/tokenize'
import { RandomStream } from '../../../random/stream'

export interface Control {
  tokens: number[]
  text: string
  /** The row that it was borrowed from, or null for the prompt's own. */
  lender: TokenizedPrompt | null
  /** False where it may differ from the prompt in form and topic too. */
  matched: boolean
}

const wordsOf = (text: string) =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `

/** As a token, or as a word that the tokenizer split or spelt another way. */
export function containsProbe(tokens: number[], text: string, { probes, probeWords }: TokenizedPrompt): boolean {
  if (probes.some((id) => tokens.includes(id))) return true
  return probeWords.some((word) => wordsOf(word).trim() !== '' && wordsOf(text).includes(wordsOf(word)))
}

function canControl(other: TokenizedPrompt, prompt: TokenizedPrompt): boolean {
  return (
    other.text !== prompt.text &&
    !other.probes.some((id) => prompt.probes.includes(id)) &&
    !containsProbe(other.clean, other.text, prompt)
  )
}

/** Each prompt takes the next fit row in a shuffled ring, so that rows serve as controls about equally often. */
function ring(prompts: readonly TokenizedPrompt[], stream: RandomStream) {
  const order = stream.sample(prompts)
  const placeOf = new Map(order.map((prompt, place) => [prompt, place]))
  return (prompt: TokenizedPrompt): TokenizedPrompt | undefined => {
    for (let step = 1; step < order.length; step++) {
      const other = order[(placeOf.get(prompt)! + step) % order.length]!
      if (canControl(other, prompt)) return other
    }
    return undefined
  }
}

/** For each prompt, one that should not evoke its probes. */
export function chooseControls(prompts: readonly TokenizedPrompt[], seed: number): Control[] {
  const templates = [...Map.groupBy(prompts, ({ template }) => template)]
  const rings = new Map(templates.map(([name, own]) => [name, ring(own, new RandomStream(seed, 'controls', name))]))
  const anyRow = ring(prompts, new RandomStream(seed, 'controls'))
  return prompts.map((prompt) => {
    if (prompt.control) return { tokens: prompt.control, text: prompt.controlText!, lender: null, matched: true }
    const sibling = rings.get(prompt.template)!(prompt)
    const other = sibling ?? anyRow(prompt)
    if (!other) {
      throw new InputError(
        `Row ${prompt.row} has no control, and every other row shares or contains one of its probes. ` +
          'Give it a "control": a prompt of the same form that should not evoke them.',
      )
    }
    // Rows that name no template are not known to share one.
    return {
      tokens: other.clean,
      text: other.text,
      lender: other,
      matched: sibling !== undefined && prompt.template !== '',
    }
  })
}
