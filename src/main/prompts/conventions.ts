// What other tools' files mean without saying it.
import type { ColumnMapping, PromptRow } from '@shared/prompts'
import { roleOf, wholeNumber, type SourceRecord } from './columns'
import { quote, type RowFault } from './row-faults'
import { startYear, yearChoices } from './tasks/years'

/** A greater-than file gives the start year as `label`, or only in its prompt, in place of answers and positions. */
export function asGreaterThan(
  prompt: PromptRow,
  { cells }: SourceRecord,
  mapping: ColumnMapping,
): PromptRow | RowFault {
  const refuse = (message: string) => ({ row: prompt.row, message })
  const label = Object.entries(cells).find(
    ([header, cell]) => roleOf(header, mapping) === 'label' && (cell ?? '') !== '',
  )?.[1]
  const inPrompt = startYear(prompt.clean)
  const YY = label === undefined ? inPrompt?.YY : wholeNumber(label)
  if (YY === undefined) return refuse('Its prompt does not read like "from 1732 to 17". Give the year 32 as "label".')
  if (typeof YY !== 'number' || !Number.isInteger(YY) || YY < 0 || YY > 98) {
    return refuse(`Its year is ${quote(label ?? YY)}. It must be the start year's last two digits, from 00 to 98.`)
  }
  if (inPrompt && inPrompt.YY !== YY) {
    return refuse(`"label" is ${quote(label)}, but the prompt's start year ends in ${inPrompt.YY}. Make them agree.`)
  }
  const textPositions = inPrompt && { XX1: inPrompt.through - 2, YY: inPrompt.through }
  return { ...yearChoices(YY), ...prompt, ...(textPositions && { textPositions }) }
}

/** Whether a file leaves its answers to the greater-than task. */
export const asksForYears = (rows: PromptRow[]) =>
  rows.length > 0 && rows.every(({ clean, corrupt, answers }) => corrupt && !answers && startYear(clean))

/** jacobian-lens's poetry set asks whether the rhyme is planned by the line break, before the second line starts. */
export const isCouplet = ({ cells }: SourceRecord) =>
  'intermediates' in cells && /^couplet-/.test(String(cells.name)) && String(cells.prompt).includes('\n')

/** A token's state does not depend on later ones, so reading at the cut prompt's end is reading at that newline. */
export const toLastNewline = (prompt: PromptRow): PromptRow => ({
  ...prompt,
  clean: prompt.clean.slice(0, prompt.clean.lastIndexOf('\n') + 1),
})
