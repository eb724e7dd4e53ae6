import { EventEmitter } from 'node:events'
import { basename } from 'node:path'
import { InputError } from '@shared/failure'
import type { WorkbenchState } from '@shared/project'
import type { Report, ReportPlan } from '@shared/report'
import type { Job, Run, RunSummary } from '@shared/runs'
import { holdsProject } from '../store/folder'
import { Bench } from './bench'
import { CircuitActions } from './circuits/actions'
import { Engine } from './engine'
import { exampleModel, queueExampleStudy } from './example-study'
import { LensActions } from './lenses/actions'
import { withOthers } from './lenses/record'
import { ModelActions } from './model-actions'
import { PreferencesFile } from './preferences'
import { Project } from './project'
import { PromptActions } from './prompts/actions'
import { composeReport } from './report/compose'
import { RunActions } from './runs/actions'
import { TransportActions } from './transports/actions'
import { version } from './version'

/** How often to look for what another process has stored. */
const watchMilliseconds = 500

/**
 * What a user can do, in one open project. `state` is emitted after each change, and `jobs` as work goes on.
 * Bad input throws an InputError and changes nothing. A job's failure shows in `jobs` instead.
 */
export class Workbench extends EventEmitter<{ state: [WorkbenchState]; jobs: [Job[]] }> {
  readonly preferences = new PreferencesFile()
  private watch: NodeJS.Timeout | undefined
  private readonly bench = new Bench(
    new Engine({ besideWindow: true }),
    () => this.emit('state', this.state()),
    (jobs) => this.emit('jobs', jobs),
  )

  readonly jobs = this.bench.jobs
  readonly models = new ModelActions(this.bench, this.preferences)
  readonly prompts = new PromptActions(this.bench)
  readonly lenses = new LensActions(this.bench)
  readonly transports = new TransportActions(this.bench)
  readonly circuits = new CircuitActions(this.bench)
  readonly runs = new RunActions(this.bench)
  readonly run = this.bench.run.bind(this.bench)
  readonly queue = this.bench.queue.bind(this.bench)

  state(): WorkbenchState {
    const { recentProjects, modelFolders } = this.preferences.read()
    const project = this.bench.opened?.state() ?? null
    return {
      version,
      project,
      recentProjects: recentProjects.filter(({ folder }) => holdsProject(folder)),
      modelFolders,
    }
  }

  /** Make a project in this folder, or open the one that is there. */
  createProject(folder: string): void {
    this.switchTo(() => Project.openOrCreate(folder))
    this.settleIn()
  }

  /** `quietly` is for reading only: it loads no model, and leaves the list of recent projects alone. */
  openProject(folder: string, { quietly = false } = {}): void {
    this.switchTo(() => Project.open(folder))
    if (!quietly) this.settleIn()
  }

  renameProject(name: string): void {
    this.bench.project.store.settings.set('name', name)
    this.remember()
  }

  /** Copy the open project to a new folder, and open the copy, under that folder's name. */
  async duplicateProject(folder: string): Promise<void> {
    this.requireIdle()
    await this.bench.project.duplicate(folder)
    this.openProject(folder)
    this.renameProject(basename(folder))
  }

  packProject(path: string): Promise<void> {
    return this.bench.project.pack(path)
  }

  async openPackedProject(path: string, folder: string): Promise<void> {
    this.requireIdle()
    await Project.unpack(path, folder)
    this.openProject(folder)
  }

  closeProject(): void {
    this.switchTo(() => null)
    this.bench.changed()
  }

  /** Stop all work and close the project. Its queued runs start again when it is next opened. */
  async close(): Promise<void> {
    clearInterval(this.watch)
    this.bench.isQuitting = true
    await this.jobs.cancelAll()
    this.bench.engine.stop()
    this.bench.opened?.store.close()
    this.bench.opened = null
  }

  /** Queue the example study, on the project's model or else on GPT-2. */
  runExampleStudy(): void {
    const { model } = this.bench.project.store.settings.get()
    queueExampleStudy(this.bench, this.models.choose(model?.source ?? exampleModel).result)
  }

  listRuns(): RunSummary[] {
    return this.bench.project.store.runs.list()
  }

  getRun(id: number): Run {
    const { store } = this.bench.project
    return withOthers(store, store.runs.get(id))
  }

  planReport(plan: ReportPlan): void {
    this.bench.changed(this.bench.project.store.settings.set('report', plan))
  }

  report(most?: number): Report {
    return composeReport(this.bench.project, (id) => this.getRun(id), most)
  }

  private requireIdle(): void {
    if (this.jobs.busy)
      throw new InputError('Jobs are still running in this project. Wait for them, or cancel them first.')
  }

  private switchTo(open: () => Project | null): void {
    this.requireIdle()
    const project = open()
    clearInterval(this.watch)
    this.bench.opened?.store.close()
    this.bench.opened = project
    void this.jobs.cancelAll()
  }

  private remember(): void {
    const { name, store } = this.bench.project
    this.bench.changed(this.preferences.rememberProject({ folder: store.folder, name }))
  }

  private settleIn(): void {
    const { store } = this.bench.project
    let seen = store.outsideWrites
    this.watch = setInterval(() => {
      try {
        if (seen !== (seen = store.outsideWrites)) this.bench.changed()
      } catch {
        // The disk may be away for a while. The user's next action says so, if it still is.
      }
    }, watchMilliseconds).unref()
    this.remember()
    if (store.settings.get().exampleStudy) this.runExampleStudy()
    this.bench.resumeJobs()
    this.models.warmUp()
  }
}
