import type { NewRun } from '../../workbench/perform'
import { circuitFigures } from '../circuits'
import { lensFigures } from '../lenses'
import { transportFigures } from '../transports'
import type { Figures, View } from './figures'
import { noteLines } from './notes'
import { duration } from './numbers'
import { printable, printableLines } from './printable'

/** A run for reading: its figures, what they show, what to beware of, and how it was made. */
export function runText(run: NewRun, view: View): string {
  const { result } = run
  const figures: Figures = { ...lensFigures, ...transportFigures, ...circuitFigures }
  const cautions = [
    ...result.flags.map(({ message }) => `Flag: ${message}`),
    ...('notes' in result ? noteLines(result.notes) : []),
  ]
  const made = [
    `Model ${run.model}`,
    `device ${run.device}`,
    result.bos ? 'with BOS' : 'without BOS',
    ...('resampling' in result && result.resampling.count > 1
      ? [`intervals over ${result.resampling.count} ${result.resampling.unit}`]
      : []),
    duration(run.seconds),
  ]
  const blocks = [
    printable(run.title),
    ...figures[run.kind](result as never, view),
    printable(result.sentence),
    cautions.map(printable).join('\n'),
    printable(made.join(', ')),
  ]
  return printableLines(`${blocks.filter(Boolean).join('\n\n')}\n`)
}
