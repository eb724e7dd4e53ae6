import type { Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import type { Annotation, Run, RunSummary } from '@shared/runs'
import { fromPortable, toPortable } from './request-paths'

export type NewRun = { [Kind in Run['kind']]: Omit<Run<Kind>, 'id' | 'seed' | keyof Annotation> }[Run['kind']]

const summaryColumns =
  'id, kind, title, sentence, model, fingerprint, device, version, started_at AS startedAt, seconds, seed, tags, note'

type Row = Omit<RunSummary, 'tags'> & { tags: string }
const toSummary = (row: Row): RunSummary => ({ ...row, tags: JSON.parse(row.tags) })

/** A deleted run only leaves the list, until `purge`. */
export class RunTable {
  constructor(
    private readonly database: Database,
    private readonly folder: string,
  ) {}

  /** Call it inside a transaction. */
  add({ request, result, ...summary }: NewRun): number {
    const { lastInsertRowid } = this.database
      .prepare(
        `INSERT INTO runs (kind, title, sentence, model, fingerprint, device, version, started_at, seconds, seed)
         VALUES (@kind, @title, @sentence, @model, @fingerprint, @device, @version, @startedAt, @seconds, @seed)`,
      )
      .run({ ...summary, seed: request.seed })
    this.database
      .prepare('INSERT INTO run_contents VALUES (?, ?, ?)')
      .run(lastInsertRowid, toPortable(request, this.folder), JSON.stringify(result))
    return Number(lastInsertRowid)
  }

  list({ deleted = false } = {}): RunSummary[] {
    return this.database
      .prepare<[number], Row>(`SELECT ${summaryColumns} FROM runs WHERE deleted = ? ORDER BY id DESC`)
      .all(Number(deleted))
      .map(toSummary)
  }

  get(id: number): Run {
    const row = this.database
      .prepare<[number], Row & { request: string; result: string }>(
        `SELECT ${summaryColumns}, request, result FROM runs JOIN run_contents ON run_id = id WHERE id = ?`,
      )
      .get(id)
    if (!row) throw new InputError(`${this.folder} has no run ${id}. Choose one from its list of runs.`)
    return { ...toSummary(row), request: fromPortable(row.request, this.folder), result: JSON.parse(row.result) } as Run
  }

  annotate(id: number, { tags, note }: Partial<Annotation>): void {
    this.database
      .prepare('UPDATE runs SET tags = coalesce(?, tags), note = coalesce(?, note) WHERE id = ?')
      .run(tags ? JSON.stringify([...new Set(tags)]) : null, note ?? null, id)
  }

  setDeleted(ids: readonly number[], deleted: boolean): void {
    this.database
      .prepare('UPDATE runs SET deleted = ? WHERE id IN (SELECT value FROM json_each(?))')
      .run(Number(deleted), JSON.stringify(ids))
  }

  purge(): void {
    this.database.exec('DELETE FROM runs WHERE deleted')
  }
}
