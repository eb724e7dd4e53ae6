import { isAbsolute, relative, resolve, sep } from 'node:path'
import type { Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import type { RunRequest } from '@shared/requests'
import type { Run, RunSummary } from '@shared/runs'

export type NewRun = { [Kind in Run['kind']]: Omit<Run<Kind>, 'id'> }[Run['kind']]

const summaryColumns =
  'id, kind, title, sentence, model, fingerprint, device, version, started_at AS startedAt, seconds'

/** A stored request names the project's own files by relative path, so that the project can move. */
export class RunTable {
  constructor(
    private readonly database: Database,
    private readonly folder: string,
  ) {}

  /** Call it inside a transaction. */
  add({ request, result, ...summary }: NewRun): number {
    const { lastInsertRowid } = this.database
      .prepare(
        `INSERT INTO runs (kind, title, sentence, model, fingerprint, device, version, started_at, seconds)
         VALUES (@kind, @title, @sentence, @model, @fingerprint, @device, @version, @startedAt, @seconds)`,
      )
      .run(summary)
    const portable = withPaths(request, (path) => this.relativeIfInside(path))
    this.database
      .prepare('INSERT INTO run_contents VALUES (?, ?, ?)')
      .run(lastInsertRowid, JSON.stringify(portable), JSON.stringify(result))
    return Number(lastInsertRowid)
  }

  list(): RunSummary[] {
    return this.database.prepare<[], RunSummary>(`SELECT ${summaryColumns} FROM runs ORDER BY id DESC`).all()
  }

  get(id: number): Run {
    const row = this.database
      .prepare<[number], RunSummary & { request: string; result: string }>(
        `SELECT ${summaryColumns}, request, result FROM runs JOIN run_contents ON run_id = id WHERE id = ?`,
      )
      .get(id)
    if (!row) throw new InputError(`${this.folder} has no run ${id}. Choose one from its list of runs.`)
    const request = withPaths(JSON.parse(row.request), (path) => resolve(this.folder, path))
    return { ...row, request, result: JSON.parse(row.result) } as Run
  }

  private relativeIfInside(path: string): string {
    const steps = relative(this.folder, path)
    return isAbsolute(steps) || steps.split(sep)[0] === '..' ? path : steps.replaceAll(sep, '/')
  }
}

function withPaths(request: RunRequest, change: (path: string) => string): RunRequest {
  if (request.kind === 'fit') return { ...request, out: change(request.out) }
  return 'transports' in request ? { ...request, transports: request.transports.map(change) } : request
}
