import { EventEmitter } from 'node:events'
import type { DeviceChoice, DeviceStatus } from '@shared/devices'
import { InputError } from '@shared/failure'
import type { LibraryModel, ModelInfo } from '@shared/models'
import type { Work } from '@shared/progress'
import { lensOrderSchema } from '@shared/project'
import type { LensOrder, Order, PromptPage, PromptSetSummary, WorkbenchState } from '@shared/project'
import type { TaskOrigin } from '@shared/prompts'
import type { RequestOf } from '@shared/requests'
import type { ResultOf } from '@shared/results'
import type { Job, Run, RunSummary } from '@shared/runs'
import { readCircuitFile } from '../prompts/circuit-file'
import { holdsProject } from '../store/folder'
import { Engine } from './engine'
import { exampleModel, queueExampleStudy } from './example-study'
import { JobQueue, type Ticket } from './job-queue'
import { LatestOnly } from './latest-only'
import { requestFor } from './orders'
import { runTitle } from './perform'
import { PreferencesFile } from './preferences'
import { placeOf, Project } from './project'
import { readCheckedPrompts } from './prompt-import'
import { runInProject } from './run-in-project'
import { version } from './version'

/**
 * What a user can do, in one open project. `state` is emitted after each change, and `jobs` as work goes on.
 * Bad input throws an InputError and changes nothing. A job's failure shows in `jobs()` instead.
 */
export class Workbench extends EventEmitter<{ state: [WorkbenchState]; jobs: [Job[]] }> {
  private openedProject: Project | null = null
  private readonly jobQueue = new JobQueue((jobs) => this.emit('jobs', jobs))
  private readonly liveLens = new LatestOnly()

  constructor(
    private readonly engine = new Engine(),
    private readonly preferences = new PreferencesFile(),
  ) {
    super()
  }

  state(): WorkbenchState {
    const { recentProjects, modelFolders } = this.preferences.read()
    const project = this.openedProject?.state() ?? null
    return { version, project, recentProjects: recentProjects.filter(holdsProject).map(placeOf), modelFolders }
  }

  /** Stop all work and close the project. A cancelled fit keeps its checkpoint. */
  async close(): Promise<void> {
    await this.jobQueue.cancelAll()
    this.engine.stop()
    this.openedProject?.store.close()
    this.openedProject = null
  }

  // Projects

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
    this.changed()
  }

  // Models and devices

  listModels(): Promise<LibraryModel[]> {
    return this.engine.call('listModels', { folders: this.preferences.read().modelFolders })
  }

  addModelFolder(folder: string): void {
    this.preferences.addModelFolder(folder)
    this.changed()
  }

  removeModelFolder(folder: string): void {
    this.preferences.removeModelFolder(folder)
    this.changed()
  }

  /** Queue a job that fetches and loads a hub id, `id@revision` or absolute folder. Returns the job's id. */
  chooseModel(model: string): number {
    return this.queueModel(model).id
  }

  listDevices(): Promise<DeviceStatus[]> {
    return this.engine.call('listDevices', undefined)
  }

  async chooseDevice(device: DeviceChoice): Promise<void> {
    const { store } = this.project
    const status = device === 'auto' ? undefined : (await this.listDevices()).find(({ name }) => name === device)
    if (device !== 'auto' && !status?.usable) {
      throw new InputError(`The device ${device} cannot be used. ${status?.note ?? 'Choose another.'}`)
    }
    store.settings.set('device', device)
    this.changed()
    this.warmUp()
  }

  setBos(bos: boolean): void {
    this.project.store.settings.set('bos', bos)
    this.changed()
  }

  // Prompts, circuits and transports

  async importPrompts(path: string, { exact = false } = {}): Promise<PromptSetSummary> {
    const { store } = this.project
    const prompts = await readCheckedPrompts(this.engine, { path, exact, ...this.tokenizing() })
    return this.changed(store.promptSets.add(prompts))
  }

  async generatePrompts(origin: TaskOrigin): Promise<PromptSetSummary> {
    const { store } = this.project
    const prompts = await this.engine.call('generatePrompts', { model: this.project.model().source, origin })
    return this.changed(store.promptSets.add(prompts))
  }

  /** The exact tokens of `count` rows, from index `start`. */
  async inspectPrompts(id: string, start: number, count: number): Promise<PromptPage> {
    const all = this.project.store.promptSets.get(id)
    const prompts = { ...all, rows: all.rows.slice(start, start + count) }
    return { total: all.rows.length, rows: await this.engine.call('inspectPrompts', { ...this.tokenizing(), prompts }) }
  }

  /** Returns the circuit's id. The published circuits are always there. */
  async addCircuit(path: string): Promise<string> {
    const { store } = this.project
    return this.changed(store.circuits.add(await readCircuitFile(path)))
  }

  /** Copy a transport file into the project. Returns its id. */
  async addTransport(path: string): Promise<string> {
    const { project } = this
    const info = await this.engine.call('describeTransport', { model: project.model().source, path })
    await project.addTransport(path, info)
    return this.changed(info.hash)
  }

  // Runs

  /** A lens that is not stored and does not wait for jobs. One that a newer one overtakes ends as cancelled. */
  lens(order: LensOrder): Promise<ResultOf<'lens'>> {
    const { project } = this
    return this.liveLens.run(async () => {
      const result = await this.engine.call('lens', (await requestFor(project, order)) as RequestOf<'lens'>)
      if (project === this.openedProject) project.store.settings.set('lens', lensOrderSchema.parse(order))
      return result
    })
  }

  /** Store a lens as a run, without waiting for jobs. Returns the run's id. */
  async storeLens(order: LensOrder): Promise<number> {
    const { project } = this
    const run = await runInProject(this.engine, project, await requestFor(project, order))
    return this.changed(run.id)
  }

  /** Queue a run, and return its job's id. A fit reads the built-in corpus unless it is given a file. */
  async queue(order: Order, corpusPath: string | null = null): Promise<number> {
    const { project } = this
    const request = await requestFor(project, order, corpusPath)
    return this.addJob(runTitle(request), (work) => runInProject(this.engine, project, request, work)).id
  }

  /** Queue the example study, on the project's model or else on GPT-2. */
  runExampleStudy(): void {
    const { project, engine } = this
    const model = this.queueModel(project.store.settings.get().model?.source ?? exampleModel)
    queueExampleStudy({ engine, project, model, addJob: (title, task) => this.addJob(title, task) })
  }

  listRuns(): RunSummary[] {
    return this.project.store.runs.list()
  }

  getRun(id: number): Run {
    return this.project.store.runs.get(id)
  }

  // Jobs

  jobs(): Job[] {
    return this.jobQueue.list()
  }

  cancelJob(id: number): void {
    this.jobQueue.cancel(id)
  }

  /** Take a failed job off the list. */
  dismissJob(id: number): void {
    this.jobQueue.cancel(id)
  }

  cancelAllJobs(): Promise<void> {
    return this.jobQueue.cancelAll()
  }

  /** Resolves when the jobs queued so far have ended. */
  idle(): Promise<void> {
    return this.jobQueue.idle()
  }

  private get project(): Project {
    if (!this.openedProject) throw new InputError('No project is open. Create or open one first.')
    return this.openedProject
  }

  private tokenizing() {
    return { model: this.project.model().source, bos: this.project.store.settings.get().bos }
  }

  private changed<Result = void>(result?: Result): Result {
    this.emit('state', this.state())
    return result as Result
  }

  private addJob<Result>(title: string, task: (work: Work) => Promise<Result>): Ticket<Result> {
    return this.jobQueue.add(title, async (work) => this.changed(await task(work)))
  }

  private queueModel(model: string): Ticket<ModelInfo> {
    const { settings } = this.project.store
    return this.addJob(`Open ${model}`, async (work) => {
      const info = await this.engine.call('describeModel', { model }, work)
      await this.engine.call('loadModel', { model: info.source, device: settings.get().device }, work)
      settings.set('model', info)
      return info
    })
  }

  private switchTo(open: () => Project | null): void {
    if (this.jobQueue.busy) {
      throw new InputError('Jobs are still running in this project. Wait for them, or cancel them first.')
    }
    const project = open()
    this.openedProject?.store.close()
    this.openedProject = project
    void this.jobQueue.cancelAll()
  }

  private settleIn(): void {
    this.preferences.rememberProject(this.project.store.folder)
    this.changed()
    this.warmUp()
  }

  /** Have the model ready for the first run. If it cannot load, that run says why. */
  private warmUp(): void {
    const { model, device } = this.project.store.settings.get()
    this.engine.start()
    if (model) this.engine.call('loadModel', { model: model.source, device }).catch(() => {})
  }
}
