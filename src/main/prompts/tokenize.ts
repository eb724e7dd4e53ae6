import { setImmediate } from 'node:timers/promises'
import { InputError } from '@shared/failure'
import type { Token } from '@shared/models'
import type { InspectedPrompt, PromptNotes, PromptReview, PromptRow, PromptSet } from '@shared/prompts'
import { quote, refuseBadRows, type RowFault } from './row-faults'
import { startYear } from './tasks/years'
import { tokenizeRow, type Purpose, type TokenizedPrompt } from './tokenize-row'
import type { Tokenizer } from './tokenizer'

export type { TokenizedPrompt }
export type Rows = Pick<PromptSet, 'rows' | 'exact'>

function missingForCircuits(row: PromptRow): string[] {
  const missing = (['corrupt', 'answers', 'distractors'] as const).filter((field) =>
    field === 'corrupt' ? row.corrupt === undefined : !row[field]?.length,
  )
  if (missing.length === 0) return []
  if (missing.includes('answers') && startYear(row.clean)) {
    return ['It has no "answers". If they are the later years, read the file with --tasks greater-than.']
  }
  return [`It has no ${missing.map(quote).join(', no ')}. Patching and recovery need that in every row: add it.`]
}

/** The rows as a run of this kind reads them. Faults in fields that it does not use do not stop it. */
export function tokenizePrompts(
  set: PromptSet,
  tokenizer: Tokenizer,
  { bos, purpose }: { bos: boolean; purpose: Purpose },
): { prompts: TokenizedPrompt[]; notes: PromptNotes } {
  const source = `The prompt set ${quote(set.name)}`
  if (set.rows.length === 0) throw new InputError(`${source} has no rows. Add at least one prompt.`)

  const prompts: TokenizedPrompt[] = []
  const notes: PromptNotes = { spacedAnswers: [], droppedProbes: [], droppedRows: [] }
  const badRows: RowFault[] = []
  for (const written of set.rows) {
    const { row } = written
    const { prompt, spacedAnswers, droppedProbes, faults } = tokenizeRow(written, tokenizer, { bos, exact: set.exact })
    for (const { message, only = purpose } of faults) if (only === purpose) badRows.push({ row, message })
    if (purpose === 'circuit') {
      for (const message of missingForCircuits(written)) badRows.push({ row, message })
      for (const text of spacedAnswers) notes.spacedAnswers.push({ row, text })
    } else {
      for (const probe of droppedProbes) notes.droppedProbes.push({ row, probe })
    }
    if (purpose === 'lens' && prompt.probes.length === 0) notes.droppedRows.push(row)
    else prompts.push(prompt)
  }
  refuseBadRows(source, badRows)

  if (prompts.length === 0) {
    const [first] = notes.droppedProbes
    throw new InputError(
      first
        ? `${source} has no probe that is one token for this model (row ${first.row} has ${quote(first.probe)}). Choose other words.`
        : `${source} has no probes. Give each row "probes": the words that a lens should find in it.`,
    )
  }
  return { prompts, notes }
}

const rowsAtOnce = 500

/** @param paired whether a row must have all that patching needs */
export async function reviewPrompts(
  { rows, exact }: Rows,
  tokenizer: Tokenizer,
  { bos, paired }: { bos: boolean; paired: boolean },
): Promise<PromptReview> {
  const review: PromptReview = { faults: [], spacedAnswers: 0, droppedProbes: 0 }
  for (const [index, written] of rows.entries()) {
    // A large set takes seconds, and other calls must not wait for it.
    if (index % rowsAtOnce === rowsAtOnce - 1) await setImmediate()
    const { faults, spacedAnswers, droppedProbes } = tokenizeRow(written, tokenizer, { bos, exact })
    if (paired) for (const message of missingForCircuits(written)) faults.push({ message, only: 'circuit' })
    for (const fault of faults) review.faults.push({ row: written.row, ...fault })
    review.spacedAnswers += spacedAnswers.length
    review.droppedProbes += droppedProbes.length
  }
  return review
}

/** Every row as the model would get it, with whatever is wrong with it. */
export function inspectPrompts(set: Rows, tokenizer: Tokenizer, bos: boolean): InspectedPrompt[] {
  // Rows share their tokens, so that a large set is small when it crosses to another process.
  const known: Token[] = []
  const show = (ids: number[]) => ids.map((id) => (known[id] ??= tokenizer.token(id)))

  return set.rows.map((row) => {
    const { prompt, droppedProbes, faults } = tokenizeRow(row, tokenizer, { bos, exact: set.exact })
    return {
      row: prompt.row,
      template: prompt.template,
      clean: show(prompt.clean),
      corrupt: prompt.corrupt && show(prompt.corrupt),
      control: prompt.control && show(prompt.control),
      answers: show(prompt.answers),
      distractors: show(prompt.distractors),
      probes: show(prompt.probes),
      positions: prompt.positions,
      problems: [
        ...faults.map(({ message }) => message),
        ...droppedProbes.map(
          (probe) => `The probe ${quote(probe)} is not one token for this model, so it is left out.`,
        ),
      ],
    }
  })
}
