import type { Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import type { PromptSetSummary } from '@shared/window/prompts'
import { promptSetSchema, type PromptSet } from '@shared/prompts'
import { contentId } from './content-id'

/** The labels that every row has, with `end` last. */
function labelsOf(rows: PromptSet['rows']): string[] {
  const own = (row?: PromptSet['rows'][number]) => Object.keys({ ...row?.positions, ...row?.textPositions })
  return [...own(rows[0]).filter((label) => label !== 'end' && rows.every((row) => own(row).includes(label))), 'end']
}

export class PromptSetTable {
  constructor(private readonly database: Database) {}

  add(prompts: PromptSet): PromptSetSummary {
    const content = promptSetSchema.parse(prompts)
    const { rows, ...heading } = content
    const summary: PromptSetSummary = {
      ...heading,
      id: contentId(content),
      count: rows.length,
      paired: rows.every((row) => row.corrupt !== undefined && row.answers?.length),
      probed: rows.some((row) => row.probes?.length),
      labels: labelsOf(rows),
    }
    this.database
      .prepare('INSERT INTO prompt_sets VALUES (?, ?, ?) ON CONFLICT DO NOTHING')
      .run(summary.id, JSON.stringify(summary), JSON.stringify(content))
    return summary
  }

  /** Runs hold their own prompts, so they lose nothing. */
  remove(id: string): void {
    this.database.prepare('DELETE FROM prompt_sets WHERE id = ?').run(id)
  }

  list(): PromptSetSummary[] {
    const summaries = this.database.prepare<[], string>('SELECT summary FROM prompt_sets ORDER BY rowid DESC')
    return summaries
      .pluck()
      .all()
      .map((summary) => JSON.parse(summary))
  }

  summary(id: string): PromptSetSummary {
    return this.read('summary', id)
  }

  get(id: string): PromptSet {
    return this.read('content', id)
  }

  private read(column: 'summary' | 'content', id: string) {
    const json = this.database
      .prepare<[string], string>(`SELECT ${column} FROM prompt_sets WHERE id = ?`)
      .pluck()
      .get(id)
    if (!json) throw new InputError('That prompt set is not in this project. Choose another.')
    return JSON.parse(json)
  }
}
