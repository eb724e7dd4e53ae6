import type { Progress, Work } from '@shared/progress'
import { TimeLeft } from '../workbench/time-left'
import type { Host, Output } from './host'
import { bytes, duration } from './text/numbers'
import { printable } from './text/printable'

const barCells = 20
const clearLine = '\r\x1b[K'

/** Milliseconds between two showings. A log gets few lines. */
const pauses = { terminal: 100, logNewStage: 1_000, log: 10_000 }

/** Do some work with its progress on standard error, where Ctrl-C cancels it. */
export async function withProgress<Result>({ stderr, signal }: Host, task: (work: Work) => Promise<Result>) {
  const timeLeft = new TimeLeft()
  let shown = { stage: '', at: -Infinity }

  const report = (progress: Progress) => {
    const now = performance.now()
    const secondsLeft = timeLeft.estimate(progress, now)
    const logPause = progress.stage === shown.stage ? pauses.log : pauses.logNewStage
    if (now - shown.at < (stderr.isTTY ? pauses.terminal : logPause)) return
    shown = { stage: progress.stage, at: now }
    show(stderr, progress, secondsLeft)
  }

  try {
    return await task({ signal, report })
  } finally {
    if (stderr.isTTY && shown.stage) stderr.write(clearLine)
  }
}

function show(output: Output, { stage, done, total, unit }: Progress, secondsLeft: number | null): void {
  const count = unit === 'bytes' ? `${bytes(done)} of ${bytes(total)}` : `${+done.toFixed(1)} of ${total} ${unit}`
  const status = secondsLeft === null ? count : `${count}, ${duration(secondsLeft)} left`
  if (!output.isTTY) return void output.write(`${printable(stage)}: ${status}\n`)

  const filled = Math.round(barCells * Math.min(1, total > 0 ? done / total : 0))
  const line = `${'█'.repeat(filled).padEnd(barCells, '░')} ${status}  ${printable(stage)}`
  // A line that wraps cannot be redrawn.
  output.write(clearLine + line.slice(0, (output.columns || 80) - 1))
}
