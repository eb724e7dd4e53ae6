import { toFailure } from '@shared/failure'
import type { Progress, Work } from '@shared/progress'
import type { Job } from '@shared/runs'
import { TimeLeft } from './time-left'

export interface Ticket<Result> {
  id: number
  /** Null if the job failed or was cancelled. It never rejects. */
  result: Promise<Result | null>
}

/** A download reports far more often than anyone can read. */
const progressMilliseconds = 100

/** Runs one job at a time, in order. A job leaves the list when it ends, but a failed one stays until dismissed. */
export class JobQueue {
  private readonly entries = new Map<number, { job: Job; controller: AbortController }>()
  private last: Promise<unknown> = Promise.resolve()
  private nextId = 1
  private pendingNotice: NodeJS.Timeout | null = null

  constructor(private readonly onChange: (jobs: Job[]) => void) {}

  list(): Job[] {
    return [...this.entries.values()].map(({ job }) => ({ ...job }))
  }

  get busy(): boolean {
    return this.list().some((job) => job.state !== 'failed')
  }

  add<Result>(title: string, task: (work: Work) => Promise<Result>): Ticket<Result> {
    const job: Job = { id: this.nextId++, title, state: 'queued', progress: null, secondsLeft: null, failure: null }
    const controller = new AbortController()
    this.entries.set(job.id, { job, controller })
    const result = this.last.then(() => this.run(job, task, controller.signal))
    this.last = result
    this.notify()
    return { id: job.id, result }
  }

  /** Stop a job that is running, or take a waiting or failed one off the list. */
  cancel(id: number): void {
    const entry = this.entries.get(id)
    entry?.controller.abort()
    if (entry?.job.state !== 'running') this.entries.delete(id)
    this.notify()
  }

  /** A waiting job's result comes only in its turn, so this is the way to hear at once that it was cancelled. */
  onCancel(id: number, listener: () => void): void {
    this.entries.get(id)?.controller.signal.addEventListener('abort', listener)
  }

  /** Resolves when the running job has stopped. */
  async cancelAll(): Promise<void> {
    for (const id of [...this.entries.keys()]) this.cancel(id)
    await this.idle()
  }

  /** Resolves when the jobs added so far have ended. */
  async idle(): Promise<void> {
    await this.last
  }

  private async run<Result>(job: Job, task: (work: Work) => Promise<Result>, signal: AbortSignal) {
    if (signal.aborted) return null
    job.state = 'running'
    this.notify()
    const timeLeft = new TimeLeft()
    const report = (progress: Progress) => {
      Object.assign(job, { progress, secondsLeft: timeLeft.estimate(progress) })
      this.pendingNotice ??= setTimeout(() => this.notify(), progressMilliseconds)
    }
    try {
      return await task({ signal, report })
    } catch (error) {
      const failure = toFailure(error)
      if (failure.kind !== 'cancelled')
        Object.assign(job, { state: 'failed', failure, progress: null, secondsLeft: null })
      return null
    } finally {
      if (!job.failure) this.entries.delete(job.id)
      this.notify()
    }
  }

  private notify(): void {
    if (this.pendingNotice) clearTimeout(this.pendingNotice)
    this.pendingNotice = null
    this.onChange(this.list())
  }
}
