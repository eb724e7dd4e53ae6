import { parse } from 'node:path'
import { InputError } from '@shared/failure'
import { fileOriginOf, type PromptFormat, type PromptSet, type TaskOrigin } from '@shared/prompts'
import type {
  ImportOrder,
  ImportPreview,
  ImportReading,
  PromptEdit,
  PromptOffer,
  PromptSetSummary,
  SourceState,
} from '@shared/window/prompts'
import { readBuiltInPrompts } from '../../prompts/built-in-sets'
import { writePromptFile } from '../../prompts/export'
import { fileHash } from '../../files/text-file'
import type { Rows } from '../../prompts/tokenize'
import type { Bench } from '../bench'
import { edited } from './edit'
import { readForImport } from './file-import'

const asFound: ImportReading = { exact: false, columns: {} }

export class PromptActions {
  /** The file that the user chose, with its last reading, so that what is imported is what the preview showed. */
  private offered?: { path: string; replaces?: string; key?: string; read?: ReturnType<typeof readForImport> }
  private removed?: PromptSet

  constructor(private readonly bench: Bench) {}

  private get sets() {
    return this.bench.project.store.promptSets
  }

  async generate(origin: TaskOrigin): Promise<PromptSetSummary> {
    const { engine, project } = this.bench
    const prompts = await engine.call('generatePrompts', { model: project.model().source, origin })
    return this.bench.changed(project.store.promptSets.add(prompts))
  }

  addBuiltIn(name: string): PromptSetSummary {
    return this.keep(readBuiltInPrompts(name))
  }

  addBlank(): PromptSetSummary {
    const rows = [{ row: 1, clean: '' }]
    return this.keep({ name: this.freeName('my prompts'), origin: { kind: 'edited' }, exact: false, rows })
  }

  offer(path: string): PromptOffer {
    this.offered = { path }
    return { path, name: parse(path).name, reading: asFound, replaces: false }
  }

  /** Offer a set's file again, to be read as before. A set that was edited stays beside the new one. */
  offerSource(id: string): PromptOffer {
    const { name, origin, exact } = this.sets.summary(id)
    const file = fileOriginOf(origin)
    if (!file) throw new InputError('That prompt set was not read from a file. Import one instead.')
    const replaces = origin.kind === 'file'
    const reading = { exact, years: file.task !== undefined, columns: file.columns ?? {} }
    this.offered = { path: file.path, replaces: replaces ? id : undefined }
    return { path: file.path, name: replaces ? name : parse(file.path).name, reading, replaces }
  }

  async preview(reading: ImportReading): Promise<ImportPreview> {
    return (await this.readOffered(reading)).preview
  }

  async importOffered({ reading, name, badRows }: ImportOrder): Promise<PromptSetSummary> {
    const replaces = this.offered?.replaces
    const summary = this.keep({ ...(await this.readOffered(reading)).take(badRows), name }, replaces)
    this.offered = undefined
    return summary
  }

  /** Read a prompt file, and refuse it if any row has a problem under the project's model. */
  import(path: string): Promise<PromptSetSummary> {
    const { name, reading } = this.offer(path)
    return this.importOffered({ name, reading, badRows: 'refuse' })
  }

  async checkSource(id: string): Promise<SourceState> {
    const file = fileOriginOf(this.sets.summary(id).origin)
    if (!file) return 'none'
    const now = await fileHash(file.path)
    return now === undefined ? 'missing' : now === file.sha256 ? 'same' : 'changed'
  }

  get(id: string): PromptSet {
    return this.sets.get(id)
  }

  nameOf(id: string): string {
    return this.sets.summary(id).name
  }

  /** These rows exactly as the project's model would get them. */
  inspect(prompts: Rows) {
    return this.bench.engine.call('inspectPrompts', { ...this.tokenizing(), prompts })
  }

  review(prompts: Rows, paired: boolean) {
    return this.bench.engine.call('reviewPrompts', { ...this.tokenizing(), prompts, paired })
  }

  edit(edit: PromptEdit): PromptSetSummary {
    return this.keep(edited(this.get(edit.id), edit), edit.id)
  }

  rename(id: string, name: string): PromptSetSummary {
    return this.keep({ ...this.get(id), name }, id)
  }

  duplicate(id: string): PromptSetSummary {
    const set = this.get(id)
    return this.keep({ ...set, name: this.freeName(`${set.name} copy`) })
  }

  remove(id: string): void {
    this.removed = this.get(id)
    this.sets.remove(id)
    this.bench.changed()
  }

  restore(): PromptSetSummary {
    if (!this.removed) throw new InputError('No prompt set has been removed.')
    return this.keep(this.removed)
  }

  export(id: string, path: string, format: PromptFormat): Promise<void> {
    return writePromptFile(path, this.get(id), format)
  }

  private readOffered(reading: ImportReading) {
    const { offered } = this
    if (!offered) throw new InputError('No file is waiting to be imported. Choose or drop one first.')
    const key = JSON.stringify([reading, this.tokenizing()])
    if (offered.key !== key)
      offered.read = readForImport(offered.path, reading, (set, paired) => this.review(set, paired))
    offered.key = key
    return offered.read!
  }

  private keep(set: PromptSet, replaces?: string): PromptSetSummary {
    const summary = this.bench.project.store.write(() => {
      if (replaces) this.sets.remove(replaces)
      return this.sets.add(set)
    })
    return this.bench.changed(summary)
  }

  private freeName(wanted: string): string {
    const taken = new Set(this.sets.list().map(({ name }) => name))
    let name = wanted
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} ${copy}`
    return name
  }

  private tokenizing() {
    const { project } = this.bench
    return { model: project.model().source, bos: project.store.settings.get().bos }
  }
}
