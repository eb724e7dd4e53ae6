import type { PromptNotes } from '@shared/prompts'
import { counted } from './numbers'

const examples = 6

function some(items: string[]): string {
  const rest = items.length - examples
  return items.slice(0, examples).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
}

/** What tokenizing changed or left out, as sentences. */
export function noteSentences({ spacedAnswers, droppedProbes, droppedRows }: PromptNotes): string[] {
  const notes: [lead: string, items: string[]][] = [
    [
      `${counted(spacedAnswers.length, 'answer')} got a leading space`,
      spacedAnswers.map(({ row, text }) => `“${text}” (row ${row})`),
    ],
    [
      `Left out ${counted(droppedProbes.length, 'probe')} with no single-token spelling`,
      droppedProbes.map(({ row, probe }) => `“${probe}” (row ${row})`),
    ],
    [`Left out ${counted(droppedRows.length, 'row')} with no probe`, droppedRows.map(String)],
  ]
  return notes.filter(([, items]) => items.length).map(([lead, items]) => `${lead}: ${some(items)}.`)
}
