import { InputError } from '@shared/failure'
import type { PromptRow } from '@shared/prompts'
import { keepsTrailingSpace, readAnswers } from './answers'
import { encodeText, lengthFault, probeSpellings } from './encode'
import { quote } from './row-faults'
import type { Tokenizer } from './tokenizer'

export type Purpose = 'circuit' | 'lens'

export interface TokenizedPrompt {
  row: number
  /** Empty if the row has none. */
  template: string
  /** The clean prompt, as it is fed. */
  text: string
  /** The row's own control, as it is fed. */
  controlText: string | null
  clean: number[]
  corrupt: number[] | null
  control: number[] | null
  answers: number[]
  distractors: number[]
  /** Every spelling of every probe, each once. */
  probes: number[]
  /** The probes that have a spelling, as written. A token id is given as its text. */
  probeWords: string[]
  /** The spellings of each of `probeWords`. */
  probeSpellings: number[][]
  /** Label → index into `clean`, BOS included. `end` is always there. */
  positions: Record<string, number>
}

export interface TokenizedRow {
  prompt: TokenizedPrompt
  spacedAnswers: string[]
  droppedProbes: string[]
  /** `only` names the kind of run that a fault stops, where the other does not use the field. */
  faults: { message: string; only?: Purpose }[]
}

interface Options {
  bos: boolean
  exact: boolean
}

function placeLabels(labels: Record<string, number>, clean: number[], tokenizer: Tokenizer) {
  const offset = clean[0] === tokenizer.bos ? 1 : 0
  const last = clean.length - 1 - offset
  const fits = ([label, index]: [string, number]) => (label === 'end' ? index === last : index <= last)
  const entries = Object.entries(labels)
  const placed = entries.filter(fits).map(([label, index]) => [label, index + offset] as const)
  const misplaced = entries.filter((entry) => !fits(entry)).map(([label, index]) => `${quote(label)} is at ${index}`)
  const fault =
    misplaced.length > 0 &&
    `The position ${misplaced.join(' and ')}, but the last token is at ${last}. ` +
      "Count this model's tokens from 0, without BOS."
  return { positions: { ...Object.fromEntries(placed), end: clean.length - 1 }, fault }
}

function spellProbes(probes: (string | number)[], tokenizer: Tokenizer) {
  const spelt: number[][] = []
  const words: string[] = []
  const dropped: string[] = []
  for (const probe of probes) {
    const spellings = probeSpellings(tokenizer, probe)
    if (spellings.length === 0) {
      dropped.push(String(probe))
      continue
    }
    spelt.push(spellings)
    words.push(typeof probe === 'number' ? tokenizer.token(probe).text : probe)
  }
  return { spelt, words, dropped }
}

function applyRules(row: PromptRow, tokenizer: Tokenizer, { bos, exact }: Options): TokenizedRow {
  const faults: TokenizedRow['faults'] = []
  const keepsSpace = exact || keepsTrailingSpace(tokenizer, row)
  const asFed = (text: string) => (!keepsSpace && text.endsWith(' ') ? text.slice(0, -1) : text)
  const encode = (name: string, written: string, only?: Purpose) => {
    const text = asFed(written)
    const ids = encodeText(tokenizer, text, bos)
    const fault = lengthFault(tokenizer, text, ids)
    if (fault) faults.push({ message: `The ${name} prompt ${fault}`, only })
    return ids
  }

  const text = asFed(row.clean)
  const clean = encode('clean', row.clean)
  const corrupt = row.corrupt === undefined ? null : encode('corrupt', row.corrupt, 'circuit')
  if (faults.length === 0 && corrupt && corrupt.length !== clean.length) {
    const message =
      `The clean prompt has ${clean.length} tokens and the corrupt one has ${corrupt.length}. ` +
      'Their lengths must be equal: swap in words with equally many tokens.'
    faults.push({ message, only: 'circuit' })
  }
  const control = row.control === undefined ? null : encode('control', row.control, 'lens')

  const { answers, distractors, spaced, faults: answerFaults } = readAnswers(tokenizer, row, text, exact)
  for (const message of answerFaults) faults.push({ message, only: 'circuit' })
  const { positions, fault } = placeLabels(row.positions ?? {}, clean, tokenizer)
  if (fault) faults.push({ message: fault, only: 'circuit' })
  const inText = Object.entries(row.textPositions ?? {}).map(
    ([label, length]) => [label, encodeText(tokenizer, text.slice(0, length), bos).length - 1] as const,
  )
  const probes = spellProbes(row.probes ?? [], tokenizer)

  const prompt = {
    row: row.row,
    template: row.template ?? '',
    text,
    controlText: row.control === undefined ? null : asFed(row.control),
    clean,
    corrupt,
    control,
    answers,
    distractors,
    probes: [...new Set(probes.spelt.flat())],
    probeWords: probes.words,
    probeSpellings: probes.spelt,
    positions: { ...Object.fromEntries(inText), ...positions },
  }
  return { prompt, spacedAnswers: spaced, droppedProbes: probes.dropped, faults }
}

/** Apply the token rules to every field that the row has. Faults are returned, never thrown. */
export function tokenizeRow(row: PromptRow, tokenizer: Tokenizer, options: Options): TokenizedRow {
  try {
    return applyRules(row, tokenizer, options)
  } catch (error) {
    // A tokenizer refuses text with a token that the model has no row for.
    if (!(error instanceof InputError)) throw error
    const blank = applyRules({ row: row.row, template: row.template, clean: '' }, tokenizer, options)
    return { ...blank, faults: [{ message: error.message }] }
  }
}
