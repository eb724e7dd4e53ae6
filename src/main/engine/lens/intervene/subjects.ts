// The prompts of an intervention, each with its tokens to edit and the positions to edit them at.
import { InputError } from '@shared/failure'
import type { PromptNotes, PromptSet } from '@shared/prompts'
import type { RequestOf } from '@shared/requests'
import { encodePrompt, probeSpellings } from '../../../prompts/encode'
import { quote, refuseBadRows, type RowFault } from '../../../prompts/row-faults'
import { tokenizeRow, type TokenizedPrompt } from '../../../prompts/tokenize-row'
import type { Tokenizer } from '../../../prompts/tokenizer'
import { labelled } from '../places'

type Request = RequestOf<'intervene'>

export interface Subject extends Pick<TokenizedPrompt, 'row' | 'template' | 'text' | 'clean' | 'answers'> {
  token: number
  /** Null unless the operation is `swap`. */
  swapWith: number | null
  /** Ascending. */
  edited: number[]
}

function oneToken(tokenizer: Tokenizer, choice: string | number | null): number | undefined {
  if (choice === null) return undefined
  const [id] = probeSpellings(tokenizer, choice)
  if (id !== undefined) return id
  throw new InputError(`${quote(choice)} is not one token for this model, so it has no direction. Choose another word.`)
}

function editedIn(
  prompt: TokenizedPrompt,
  asked: Request['positions'],
  bos: number | null,
  refuse: (message: string) => void,
) {
  const { clean } = prompt
  if (asked === 'last') return [clean.length - 1]
  // BOS is an attention sink, many times the size of any other state.
  if (asked === 'all') return [...clean.keys()].slice(clean[0] === bos && clean.length > 1 ? 1 : 0)
  const found = asked.flatMap((place) => {
    if (typeof place === 'string') return labelled(prompt, place, refuse) ?? []
    if (place >= clean.length) refuse(`It has no position ${place}. Choose one from 0 to ${clean.length - 1}.`)
    return place
  })
  return [...new Set(found)].sort((a, b) => a - b)
}

/** One typed prompt is a set of one row, with its spaces as they are. */
function setOf({ input, bos }: Request, tokenizer: Tokenizer): Pick<PromptSet, 'exact' | 'rows'> & { source: string } {
  if (typeof input !== 'string') return { ...input, source: `The prompt set ${quote(input.name)}` }
  encodePrompt(tokenizer, input, bos)
  return { exact: true, rows: [{ row: 1, clean: input }], source: 'The input' }
}

export function subjectsOf(request: Request, tokenizer: Tokenizer): { subjects: Subject[]; notes: PromptNotes } {
  const swaps = request.operation === 'swap'
  if (!swaps && request.swapWith !== null) {
    throw new InputError(`The operation ${request.operation} takes one token. Choose swap, or leave the second out.`)
  }
  const [given, givenOther] = [oneToken(tokenizer, request.token), oneToken(tokenizer, request.swapWith)]
  const { rows, exact, source } = setOf(request, tokenizer)
  const read = rows.map((row) => tokenizeRow(row, tokenizer, { bos: request.bos, exact }))
  const firstProbes = new Map(read.map(({ prompt }) => [prompt.text, prompt.probes[0]]))

  const notes: PromptNotes = { spacedAnswers: [], droppedProbes: [], droppedRows: [] }
  const faults: RowFault[] = []
  const subjects = read.flatMap(({ prompt, spacedAnswers, droppedProbes, faults: own }): Subject[] => {
    const { row, probes, probeWords, answers, distractors, controlText } = prompt
    const refuse = (message: string) => void faults.push({ row, message })
    for (const { message, only } of own) if (!only) refuse(message)
    for (const text of spacedAnswers) notes.spacedAnswers.push({ row, text })
    if (given === undefined) for (const probe of droppedProbes) notes.droppedProbes.push({ row, probe })

    const probed = probeWords.length + droppedProbes.length > 0
    const token = given ?? (probed ? probes[0] : answers[0])
    const swapWith = swaps ? (givenOther ?? distractors[0] ?? firstProbes.get(controlText ?? '')) : null
    if (token === undefined || swapWith === undefined || token === swapWith) {
      notes.droppedRows.push(row)
      return []
    }
    return [{ ...prompt, token, swapWith, edited: editedIn(prompt, request.positions, tokenizer.bos, refuse) }]
  })
  refuseBadRows(source, faults)
  if (subjects.length > 0) return { subjects, notes }
  throw new InputError(
    swaps
      ? `${source} gives no two different tokens to swap. Name the token, and the one to swap it with.`
      : `${source} gives no token to ${request.operation}. Name one, or give each row a probe or an answer.`,
  )
}
