/** Runs one task at a time. Of those that wait meanwhile only the newest runs; the others end as cancelled. */
export class LatestOnly {
  private newest: unknown = null
  private running: Promise<unknown> = Promise.resolve()

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    this.newest = task
    const result = this.running.then(() => {
      if (this.newest !== task) throw new DOMException('A newer request took its place.', 'AbortError')
      return task()
    })
    this.running = result.catch(() => {})
    return result
  }
}
