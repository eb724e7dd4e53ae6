import type { Work } from '@shared/progress'
import type { Bench } from './bench'

/** Null if the step failed or was cancelled. */
export type Step<Result> = Promise<Result | null>

/** The example study's jobs. The project remembers how each has ended, so that a restart queues only the others. */
export class StudySteps {
  private readonly project
  private readonly ended

  constructor(private readonly bench: Bench) {
    this.project = bench.project
    this.ended = this.project.store.settings.get().exampleStudy ?? {}
    this.project.store.settings.set('exampleStudy', this.ended)
  }

  add<Result extends number | string>(title: string, task: (work: Work) => Promise<Result>): Step<Result> {
    const { bench, project, ended } = this
    if (title in ended) return Promise.resolve(ended[title] as Result | null)
    const record = (outcome: Result | null) =>
      project.store.settings.set('exampleStudy', Object.assign(ended, { [title]: outcome }))
    const { id, result } = bench.addJob(title, async (work) => {
      const outcome = await task(work)
      record(outcome)
      return outcome
    })
    const drop = () => bench.noteEnd(project, () => title in ended || record(null))
    bench.jobs.onCancel(id, drop)
    void result.then(drop)
    return result
  }

  /** Call it after the last step is added. */
  forgetWhenDone(): void {
    const { bench, project } = this
    void bench.jobs.idle().then(() => bench.noteEnd(project, () => project.store.settings.set('exampleStudy', null)))
  }
}
