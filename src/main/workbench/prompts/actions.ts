import type { TaskOrigin } from '@shared/prompts'
import type { PromptPage, PromptSetSummary } from '@shared/window/prompts'
import { readBuiltInPrompts } from '../../prompts/built-in-sets'
import { readPromptFile } from '../../prompts/prompt-file'
import { refuseBadRows } from '../../prompts/row-faults'
import type { Bench } from '../bench'

export class PromptActions {
  constructor(private readonly bench: Bench) {}

  /** Read a prompt file, and refuse it if any row has a problem under the project's model. */
  async import(path: string, { exact = false, years = false } = {}): Promise<PromptSetSummary> {
    const { engine, project } = this.bench
    const prompts = await readPromptFile(path, { exact, task: years ? 'greater-than' : undefined })
    const rows = await engine.call('inspectPrompts', { ...this.tokenizing(), prompts })
    refuseBadRows(
      path,
      rows.flatMap(({ row, problems }) => problems.map((message) => ({ row, message }))),
    )
    return this.bench.changed(project.store.promptSets.add(prompts))
  }

  async generate(origin: TaskOrigin): Promise<PromptSetSummary> {
    const { engine, project } = this.bench
    const prompts = await engine.call('generatePrompts', { model: project.model().source, origin })
    return this.bench.changed(project.store.promptSets.add(prompts))
  }

  addBuiltIn(name: string): PromptSetSummary {
    return this.bench.changed(this.bench.project.store.promptSets.add(readBuiltInPrompts(name)))
  }

  /** The exact tokens of `count` rows, from index `start`. */
  async inspect(id: string, start: number, count: number): Promise<PromptPage> {
    const { engine, project } = this.bench
    const all = project.store.promptSets.get(id)
    const prompts = { ...all, rows: all.rows.slice(start, start + count) }
    return { total: all.rows.length, rows: await engine.call('inspectPrompts', { ...this.tokenizing(), prompts }) }
  }

  private tokenizing() {
    const { project } = this.bench
    return { model: project.model().source, bos: project.store.settings.get().bos }
  }
}
