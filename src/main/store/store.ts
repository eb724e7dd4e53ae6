import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import { CircuitTable } from './circuits'
import { openDatabase } from './database'
import { checkWritable, databasePath, holdsProject } from './folder'
import { JobTable } from './jobs'
import { PromptSetTable } from './prompt-sets'
import { ProtocolTable } from './protocols'
import { RunTable } from './runs'
import { SeenPromptTable } from './seen-prompts'
import { SettingsTable } from './settings'
import { TransportTable } from './transports'

/** Everything that one project keeps. Several processes may have it open at once. */
export class Store {
  readonly settings: SettingsTable
  readonly promptSets: PromptSetTable
  readonly circuits: CircuitTable
  readonly transports: TransportTable
  readonly protocols: ProtocolTable
  readonly seenPrompts: SeenPromptTable
  readonly runs: RunTable
  readonly jobs: JobTable
  private readonly database: Database

  static open(folder: string): Store {
    if (!holdsProject(folder)) {
      throw new InputError(`${folder} holds no Lensbench project. Check the path, or create a project there.`)
    }
    return new Store(resolve(folder))
  }

  static openOrCreate(folder: string): Store {
    checkWritable(resolve(folder))
    mkdirSync(folder, { recursive: true })
    return new Store(resolve(folder))
  }

  private constructor(readonly folder: string) {
    this.database = openDatabase(databasePath(folder))
    this.settings = new SettingsTable(this.database)
    this.promptSets = new PromptSetTable(this.database)
    this.circuits = new CircuitTable(this.database)
    this.transports = new TransportTable(this.database, folder)
    this.protocols = new ProtocolTable(this.database)
    this.seenPrompts = new SeenPromptTable(this.database)
    this.runs = new RunTable(this.database, folder)
    this.jobs = new JobTable(this.database, folder)
  }

  /** All of these changes, or none. The lock is taken first: SQLite does not wait when a reader turns writer. */
  write<Result>(changes: () => Result): Result {
    return this.database.transaction(changes).immediate()
  }

  /** It changes whenever another process has written. */
  get outsideWrites(): number {
    return this.database.pragma('data_version', { simple: true }) as number
  }

  /** Write the database as it is now, without its queue and its deleted runs, to a file that is not there yet. */
  snapshot(path: string): void {
    this.database.prepare('VACUUM INTO ?').run(path)
    const copy = openDatabase(path)
    try {
      new RunTable(copy, this.folder).purge()
      new JobTable(copy, this.folder).clear()
      // Without the second vacuum, what was deleted could still be read in the file.
      copy.exec('VACUUM')
    } finally {
      copy.close()
    }
  }

  close(): void {
    this.database.close()
  }
}
