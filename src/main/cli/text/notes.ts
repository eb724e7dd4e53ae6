import type { PromptNotes } from '@shared/prompts'
import { visible } from './printable'

const listedItems = 8

/** What tokenizing changed or left out, a line for each kind. */
export function noteLines({ spacedAnswers, droppedProbes, droppedRows }: PromptNotes): string[] {
  return [
    ...line(
      'A space was put before these answers and distractors (--exact turns this off)',
      spacedAnswers.map(({ row, text }) => `${visible(text)} (row ${row})`),
    ),
    ...line(
      'These probes are not one token, and were left out',
      droppedProbes.map(({ row, probe }) => `${visible(probe)} (row ${row})`),
    ),
    ...line('These rows have no probe, and were left out', droppedRows.map(String)),
  ]
}

function line(lead: string, items: string[]): string[] {
  if (items.length === 0) return []
  const rest = items.length > listedItems ? `, and ${items.length - listedItems} more (--json lists all)` : ''
  return [`Note: ${lead}: ${items.slice(0, listedItems).join(', ')}${rest}.`]
}
