import { hostname } from 'node:os'
import type { Database } from 'better-sqlite3'
import type { RunRequest } from '@shared/requests'
import { fromPortable, toPortable } from './request-paths'

const self = `${process.pid}@${hostname()}`

function isAnotherLiveProcess(owner: string): boolean {
  try {
    return owner !== self && owner.endsWith(`@${hostname()}`) && process.kill(Number.parseInt(owner), 0)
  } catch {
    return false
  }
}

/** The runs that were asked for and have not ended, so that a restart can take them up. */
export class JobTable {
  constructor(
    private readonly database: Database,
    private readonly folder: string,
  ) {}

  add(request: RunRequest): number {
    const insert = this.database.prepare('INSERT INTO jobs (owner, request) VALUES (?, ?)')
    return Number(insert.run(self, toPortable(request, this.folder)).lastInsertRowid)
  }

  remove(id: number): void {
    this.database.prepare('DELETE FROM jobs WHERE id = ?').run(id)
  }

  /** With what is left of the example study. */
  clear(): void {
    this.database.exec("DELETE FROM jobs; DELETE FROM settings WHERE key = 'exampleStudy'")
  }

  /** Take over those that no other window is working on, oldest first. */
  adopt(): { id: number; request: RunRequest }[] {
    const take = this.database.prepare('UPDATE jobs SET owner = ? WHERE id = ? AND owner = ?')
    return this.database
      .prepare<[], { id: number; owner: string; request: string }>('SELECT * FROM jobs ORDER BY id')
      .all()
      .filter(({ id, owner }) => !isAnotherLiveProcess(owner) && take.run(self, id, owner).changes > 0)
      .map(({ id, request }) => ({ id, request: fromPortable(request, this.folder) }))
  }
}
