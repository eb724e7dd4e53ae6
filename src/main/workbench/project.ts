import { basename, join } from 'node:path'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { ProjectState } from '@shared/project'
import type { TransportInfo } from '@shared/transports'
import { duplicate, pack, unpack } from '../store/copies'
import { checkWritable, holdsProject } from '../store/folder'
import { Store } from '../store/store'
import { transportPath } from '../store/transports'
import { circuitHoldings, circuitsOf, keepCircuit } from './circuits/holdings'
import { fillStanding, recordPrompts } from './lenses/record'
import type { NewRun } from './perform'
import { fileStem, transportHoldings, transportsOf } from './transports/holdings'

/** An open project: its store, and the changes that touch several of its tables. */
export class Project {
  static open = (folder: string) => new Project(Store.open(folder))
  static openOrCreate = (folder: string) => new Project(Store.openOrCreate(folder))
  static unpack = unpack

  /** Refuse a folder that could not take a run, before the run is made and without creating anything. */
  static checkDestination(folder: string): void {
    checkWritable(folder)
    if (holdsProject(folder)) Store.open(folder).close()
  }

  /** Say in a comparison whether the folder's project had it prespecified, before the run is stored there. */
  static fillStanding(folder: string, run: NewRun): void {
    if (!holdsProject(folder)) return
    const store = Store.open(folder)
    try {
      fillStanding(store, run)
    } finally {
      store.close()
    }
  }

  private constructor(readonly store: Store) {}

  get name(): string {
    return this.store.settings.get().name ?? basename(this.store.folder)
  }

  state(): ProjectState {
    return {
      folder: this.store.folder,
      name: this.name,
      settings: this.store.settings.get(),
      ...transportHoldings(this.store),
      ...circuitHoldings(this.store),
      protocols: this.store.protocols.list(),
      runs: this.store.runs.list(),
    }
  }

  duplicate = (folder: string) => duplicate(this.store, folder)
  pack = (path: string) => pack(this.store, path)

  model(): ModelInfo {
    const { model } = this.store.settings.get()
    if (!model) throw new InputError('This project has no model yet. Choose a model first.')
    return model
  }

  async addTransport(path: string, info: TransportInfo): Promise<void> {
    const source = { path, info, name: fileStem(path) }
    await this.store.transports.copyIn(source)
    this.store.transports.add(source)
  }

  /** Store a run whole, with the prompts, circuits and transports that it used or made. Returns its id. */
  async addRun(run: NewRun, job?: number): Promise<number> {
    const { store } = this
    const transports = transportsOf(run)
    for (const transport of transports) await store.transports.copyIn(transport)
    const copies = transports.map(({ info }) => join(store.folder, transportPath(info.hash)))
    const request = 'transports' in run.request ? { ...run.request, transports: copies } : run.request
    return store.write(() => {
      for (const transport of transports) store.transports.add(transport)
      if ('prompts' in request) store.promptSets.add(request.prompts)
      for (const circuit of circuitsOf(run)) keepCircuit(store, circuit)
      if (!store.settings.get().model) store.settings.set('model', run.result.model)
      fillStanding(store, run)
      const id = store.runs.add({ ...run, request } as NewRun)
      recordPrompts(store, id, run)
      // In the same write, or a crash just after it would have the job run again.
      if (job !== undefined) store.jobs.remove(job)
      return id
    })
  }
}
