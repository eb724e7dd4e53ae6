// How a row's answers and distractors become tokens, and where the space before them goes.
import type { PromptRow } from '@shared/prompts'
import { encodeContinuation } from './encode'
import { quote } from './row-faults'
import type { Tokenizer } from './tokenizer'

type Choice = string | number

export interface Answers {
  answers: number[]
  distractors: number[]
  /** Those that were given a space, with it. */
  spaced: string[]
  faults: string[]
}

/** Whether the space that ends a prompt is a token of its own before all its answers, as before a digit in Llama. */
export function keepsTrailingSpace(
  tokenizer: Tokenizer,
  { clean, answers = [], distractors = [] }: PromptRow,
): boolean {
  const standsApart = (choice: Choice) => {
    if (typeof choice === 'number' && choice >= tokenizer.vocabulary) return false
    const text = typeof choice === 'number' ? tokenizer.token(choice).text : choice
    if (text.startsWith(' ')) return false
    const pieces = encodeContinuation(tokenizer, ` ${text}`)
    return pieces.length > 1 && tokenizer.token(pieces[0]!).text === ' '
  }
  return (
    clean.endsWith(' ') && answers.length + distractors.length > 0 && [...answers, ...distractors].every(standsApart)
  )
}

/** @param fed the clean prompt as the model gets it, which may have lost its trailing space */
export function readAnswers(tokenizer: Tokenizer, row: PromptRow, fed: string, exact: boolean): Answers {
  const spaced: string[] = []
  const faults: string[] = []
  const needsSpace = (text: string) =>
    fed === row.clean ? /^[\p{Lu}\p{Ll}\p{Lt}]/u.test(text) && !/\s$/.test(fed) : !text.startsWith(' ')

  const refuse = (fault: string) => {
    faults.push(fault)
    return []
  }
  const toToken = (role: string, choice: Choice): readonly number[] => {
    if (typeof choice === 'number') {
      if (choice < tokenizer.vocabulary) return [choice]
      return refuse(
        `The ${role} ${choice} is read as a token id, and this model's ids end at ${tokenizer.vocabulary - 1}. ` +
          `Write the ${role} as text, in quotes.`,
      )
    }
    if (choice === '') return refuse(`One ${role} is empty. Fill it in or remove it.`)
    const text = !exact && needsSpace(choice) ? ` ${choice}` : choice
    if (text !== choice) spaced.push(text)
    const pieces = encodeContinuation(tokenizer, text)
    if (pieces.length === 1) return pieces
    return refuse(
      `The ${role} ${quote(text)} is ${pieces.length} tokens (${pieces.map((id) => quote(tokenizer.token(id).text)).join(', ')}), ` +
        'and only one token can be scored. Choose a word that is one token, or move its first pieces into the prompt.',
    )
  }
  const toTokens = (role: string, choices: Choice[] = []) => new Set(choices.flatMap((choice) => toToken(role, choice)))

  const answers = toTokens('answer', row.answers)
  const distractors = toTokens('distractor', row.distractors)
  for (const id of answers) {
    if (!distractors.has(id)) continue
    faults.push(`${quote(tokenizer.token(id).text)} is both an answer and a distractor. Remove it from one of them.`)
  }
  return { answers: [...answers], distractors: [...distractors], spaced, faults }
}
