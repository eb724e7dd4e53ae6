import type { Progress } from '@shared/progress'

/** A rate measured over less time than this is mostly noise. */
const settlingSeconds = 1

/** Estimates a stage's end from its rate since its first report, so work that was resumed does not count as speed. */
export class TimeLeft {
  private start: { stage: string; done: number; at: number } | null = null

  /** In seconds, or null while there is too little to go by. */
  estimate({ stage, done, total }: Progress, now = performance.now()): number | null {
    if (this.start?.stage !== stage || done < this.start.done) this.start = { stage, done, at: now }
    const seconds = (now - this.start.at) / 1000
    const advanced = done - this.start.done
    return seconds < settlingSeconds || advanced <= 0 ? null : (Math.max(0, total - done) * seconds) / advanced
  }
}
