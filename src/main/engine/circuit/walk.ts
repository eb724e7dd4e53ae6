import type { Context } from '../model/model'
import type { Pair } from './pairs'

/** Says what share of the present piece of work is done, and perhaps the results so far. */
export type Advance = (fraction: number, partial?: unknown) => void

/** One stage of a job: it takes batches in turn, frees each one's tensors, and keeps one result for each prompt. */
export class Walk<Result> {
  /** In the order of the set. */
  readonly results: Result[] = []
  private done = 0
  private partial: unknown

  constructor(
    private readonly context: Context,
    private readonly stage: string,
    private readonly total: number,
  ) {
    context.report({ stage, done: 0, total, unit: 'prompts' })
  }

  async through(batches: Pair[][], run: (batch: Pair[], advance: Advance) => Promise<Result[]>): Promise<Result[]> {
    const { context, stage, total } = this
    for (const batch of batches) {
      const advance: Advance = (fraction, partial = this.partial) => {
        this.partial = partial
        context.report({ stage, done: this.done + fraction * batch.length, total, unit: 'prompts', partial })
      }
      const found = await context.runner.scoped(() => run(batch, advance))
      batch.forEach(({ index }, prompt) => (this.results[index] = found[prompt]!))
      advance(1)
      this.done += batch.length
    }
    return this.results
  }
}
