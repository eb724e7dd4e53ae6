import { EventEmitter } from 'node:events'
import { InputError } from '@shared/failure'
import type { WorkbenchState } from '@shared/project'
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
import { placeOf, Project } from './project'
import { PromptActions } from './prompts/actions'
import { TransportActions } from './transports/actions'
import { version } from './version'

/**
 * What a user can do, in one open project. `state` is emitted after each change, and `jobs` as work goes on.
 * Bad input throws an InputError and changes nothing. A job's failure shows in `jobs` instead.
 */
export class Workbench extends EventEmitter<{ state: [WorkbenchState]; jobs: [Job[]] }> {
  private readonly preferences = new PreferencesFile()
  private readonly bench = new Bench(
    new Engine(),
    () => this.emit('state', this.state()),
    (jobs) => this.emit('jobs', jobs),
  )

  readonly jobs = this.bench.jobs
  readonly models = new ModelActions(this.bench, this.preferences)
  readonly prompts = new PromptActions(this.bench)
  readonly lenses = new LensActions(this.bench)
  readonly transports = new TransportActions(this.bench)
  readonly circuits = new CircuitActions(this.bench)
  readonly run = this.bench.run.bind(this.bench)
  readonly queue = this.bench.queue.bind(this.bench)

  state(): WorkbenchState {
    const { recentProjects, modelFolders } = this.preferences.read()
    const project = this.bench.opened?.state() ?? null
    return { version, project, recentProjects: recentProjects.filter(holdsProject).map(placeOf), modelFolders }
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

  closeProject(): void {
    this.switchTo(() => null)
    this.bench.changed()
  }

  /** Stop all work and close the project. A cancelled fit keeps its checkpoint. */
  async close(): Promise<void> {
    await this.jobs.cancelAll()
    this.bench.engine.stop()
    this.bench.opened?.store.close()
    this.bench.opened = null
  }

  /** Queue the example study, on the project's model or else on GPT-2. */
  runExampleStudy(): void {
    const { model } = this.bench.project.store.settings.get()
    queueExampleStudy(this.bench, this.models.choose(model?.source ?? exampleModel))
  }

  listRuns(): RunSummary[] {
    return this.bench.project.store.runs.list()
  }

  getRun(id: number): Run {
    const { store } = this.bench.project
    return withOthers(store, store.runs.get(id))
  }

  private switchTo(open: () => Project | null): void {
    if (this.jobs.busy) {
      throw new InputError('Jobs are still running in this project. Wait for them, or cancel them first.')
    }
    const project = open()
    this.bench.opened?.store.close()
    this.bench.opened = project
    void this.jobs.cancelAll()
  }

  private settleIn(): void {
    this.preferences.rememberProject(this.bench.project.store.folder)
    this.bench.changed()
    this.models.warmUp()
  }
}
