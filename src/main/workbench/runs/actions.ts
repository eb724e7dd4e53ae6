import type { Annotation, RunSummary } from '@shared/runs'
import type { Rerun } from '@shared/window/runs'
import type { Bench } from '../bench'
import { changedInputs } from './changed-inputs'
import { commandLine } from './command-line'
import { changedRequest, requireSameModel, sourceOfModel } from './rerun'

/** What the Runs view does with stored runs. */
export class RunActions {
  constructor(private readonly bench: Bench) {}

  async trace(id: number) {
    const { store } = this.bench.project
    const run = store.runs.get(id)
    return { command: commandLine(run, store.folder), changed: await changedInputs(this.bench, run) }
  }

  annotate(id: number, annotation: Partial<Annotation>): void {
    this.bench.changed(this.bench.project.store.runs.annotate(id, annotation))
  }

  setDeleted(ids: readonly number[], deleted: boolean): void {
    this.bench.changed(this.bench.project.store.runs.setDeleted(ids, deleted))
  }

  listDeleted(): RunSummary[] {
    return this.bench.project.store.runs.list({ deleted: true })
  }

  /** Returns the job's id. */
  async again({ run: id, changes, onPresentModel, prompts }: Rerun): Promise<number> {
    const { engine, project } = this.bench
    const run = project.store.runs.get(id)
    const model = onPresentModel ? project.model().source : sourceOfModel(project, run)
    const request = changedRequest(run, changes, {
      model,
      prompts: prompts ? project.store.promptSets.get(prompts) : undefined,
    })
    if (!onPresentModel && !run.result.model.commit)
      requireSameModel(run, await engine.call('describeModel', { model }))
    return this.bench.queueRequest(request)
  }
}
