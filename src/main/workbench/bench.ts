import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import type { Order } from '@shared/project'
import { runTitle, type RunRequest } from '@shared/requests'
import type { Job, Run } from '@shared/runs'
import type { Engine } from './engine'
import { JobQueue, type Ticket } from './job-queue'
import { requestFor } from './orders'
import type { Project } from './project'
import { runInProject } from './run-in-project'

/** What every action works with: the engine, the open project and its jobs. */
export class Bench {
  opened: Project | null = null
  /** Jobs that stop while this is set are kept for the next start. */
  isQuitting = false
  readonly jobs: JobQueue

  constructor(
    readonly engine: Engine,
    private readonly onChange: () => void,
    onJobs: (jobs: Job[]) => void,
  ) {
    this.jobs = new JobQueue(onJobs)
  }

  get project(): Project {
    if (!this.opened) throw new InputError('No project is open. Create or open one first.')
    return this.opened
  }

  /** Announce a change to what is stored, and pass its result on. */
  changed<Result = void>(result?: Result): Result {
    this.onChange()
    return result as Result
  }

  addJob<Result>(title: string, task: (work: Work) => Promise<Result>): Ticket<Result> {
    return this.jobs.add(title, async (work) => this.changed(await task(work)))
  }

  /** Carry out an order and store its run, without waiting for jobs. */
  async run(order: Order, work?: Work): Promise<Run> {
    const { project } = this
    return this.changed(await runInProject(this.engine, project, await requestFor(project, order), work))
  }

  /** Queue a run, and return its job's id. A fit reads the built-in corpus unless it is given a file. */
  async queue(order: Order, corpusPath: string | null = null): Promise<number> {
    return this.queueRequest(await requestFor(this.project, order, corpusPath))
  }

  /** The project remembers it until it ends, so that it outlasts a restart. Returns its job's id. */
  queueRequest(request: RunRequest, stored = this.project.store.jobs.add(request)): number {
    const { project } = this
    const { id, result } = this.addJob(runTitle(request), (work) =>
      runInProject(this.engine, project, request, work, stored),
    )
    const forget = () => this.noteEnd(project, () => project.store.jobs.remove(stored))
    this.jobs.onCancel(id, forget)
    void result.then(forget)
    return id
  }

  /** Store that a job has ended, unless quitting is what ended it. */
  noteEnd(project: Project, write: () => void): void {
    try {
      if (project === this.opened && !this.isQuitting) write()
    } catch {
      // On a full disk it stays in the queue, and is tried again when the project is next opened.
    }
  }

  resumeJobs(): void {
    for (const { id, request } of this.project.store.jobs.adopt()) this.queueRequest(request, id)
  }
}
