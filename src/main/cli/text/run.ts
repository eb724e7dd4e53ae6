import type { NewRun } from '../../workbench/perform'
import { compareText } from './compare'
import { fitText } from './fit'
import { lensText } from './lens'
import { noteLines } from './notes'
import { duration } from './numbers'
import { patchText } from './patch'
import { printable, printableLines } from './printable'
import { recoverText } from './recover'

export interface View {
  /** Whether a lens shows every position. */
  grid?: boolean
}

/** A run for reading: its figures, what they show, what to beware of, and how it was made. */
export function runText(run: NewRun, view: View): string {
  const { result } = run
  const cautions = [
    ...result.flags.map(({ message }) => `Flag: ${message}`),
    ...('notes' in result ? noteLines(result.notes) : []),
  ]
  const made = [
    `Model ${run.model}`,
    `device ${run.device}`,
    result.bos ? 'with BOS' : 'without BOS',
    ...('resampling' in result ? [`intervals over ${result.resampling.count} ${result.resampling.unit}`] : []),
    duration(run.seconds),
  ]
  const blocks = [
    printable(run.title),
    ...figures(run, view),
    printable(result.sentence),
    cautions.map(printable).join('\n'),
    printable(made.join(', ')),
  ]
  return printableLines(`${blocks.filter(Boolean).join('\n\n')}\n`)
}

function figures(run: NewRun, { grid = false }: View): string[] {
  switch (run.kind) {
    case 'lens':
      return lensText(run.result, grid)
    case 'fit':
      return fitText(run.result)
    case 'compare':
      return compareText(run.result)
    case 'patch':
      return patchText(run.result)
    case 'recover':
      return recoverText(run.result)
  }
}
