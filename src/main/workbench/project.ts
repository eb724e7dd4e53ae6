import { basename, extname, join } from 'node:path'
import type { Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { ProjectPlace, ProjectState, StoredCircuit } from '@shared/project'
import type { TransportInfo } from '@shared/transports'
import { circuitId } from '../store/circuits'
import { checkWritable, holdsProject } from '../store/folder'
import { Store } from '../store/store'
import { transportPath, type TransportSource } from '../store/transports'
import type { NewRun } from './perform'
import { publishedCircuits } from './published-circuits'

export const placeOf = (folder: string): ProjectPlace => ({ folder, name: basename(folder) })

const fileStem = (path: string) => basename(path, extname(path))

/** An open project: its store, and the changes that touch several of its tables. */
export class Project {
  static open = (folder: string) => new Project(Store.open(folder))
  static openOrCreate = (folder: string) => new Project(Store.openOrCreate(folder))

  /** Refuse a folder that could not take a run, before the run is made and without creating anything. */
  static checkDestination(folder: string): void {
    checkWritable(folder)
    if (holdsProject(folder)) Store.open(folder).close()
  }

  private constructor(readonly store: Store) {}

  state(): ProjectState {
    return {
      ...placeOf(this.store.folder),
      settings: this.store.settings.get(),
      promptSets: this.store.promptSets.list(),
      transports: this.store.transports.list(),
      circuits: this.circuits(),
      runs: this.store.runs.list(),
    }
  }

  model(): ModelInfo {
    const { model } = this.store.settings.get()
    if (!model) throw new InputError('This project has no model yet. Choose a model first.')
    return model
  }

  circuits(): StoredCircuit[] {
    const published = publishedCircuits.map((circuit) => ({ ...circuit, id: circuitId(circuit), published: true }))
    const own = this.store.circuits.list().filter(({ id }) => !published.some((circuit) => circuit.id === id))
    return [...published, ...own.map((circuit) => ({ ...circuit, published: false }))]
  }

  circuit(id: string): Circuit {
    const circuit = this.circuits().find((circuit) => circuit.id === id)
    if (!circuit) throw new InputError('That circuit is not in this project. Choose another.')
    return circuit
  }

  async addTransport(path: string, info: TransportInfo): Promise<void> {
    const source = { path, info, name: fileStem(path) }
    await this.store.transports.copyIn(source)
    this.store.transports.add(source)
  }

  /** Store a run whole, with the prompts, circuits and transports that it used or made. Returns its id. */
  async addRun(run: NewRun): Promise<number> {
    const { store } = this
    const transports = transportsOf(run)
    for (const transport of transports) await store.transports.copyIn(transport)
    const copies = transports.map(({ info }) => join(store.folder, transportPath(info.hash)))
    const request = 'transports' in run.request ? { ...run.request, transports: copies } : run.request
    return store.write(() => {
      for (const transport of transports) store.transports.add(transport)
      if ('prompts' in request) store.promptSets.add(request.prompts)
      if ('circuits' in request) for (const circuit of request.circuits) store.circuits.add(circuit)
      if (!store.settings.get().model) store.settings.set('model', run.result.model)
      return store.runs.add({ ...run, request } as NewRun)
    })
  }
}

function transportsOf(run: NewRun): TransportSource[] {
  if (run.kind === 'fit') {
    const { sequences, transport } = run.result
    const name = `${run.request.corpus.name}, ${sequences} ${sequences === 1 ? 'sequence' : 'sequences'}`
    return [{ path: run.request.out, info: transport, name }]
  }
  if (run.kind !== 'lens' && run.kind !== 'compare') return []
  // Fitted lanes come in the order of the request's transports.
  const infos = run.result.lanes.flatMap((lane) =>
    lane.kind !== 'random-j' && 'transport' in lane && lane.transport ? [lane.transport] : [],
  )
  return run.request.transports.map((path, index) => ({ path, info: infos[index]!, name: fileStem(path) }))
}
