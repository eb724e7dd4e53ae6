import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import { CircuitTable } from './circuits'
import { openDatabase } from './database'
import { checkWritable, databasePath, holdsProject } from './folder'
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
  }

  /** All of these changes, or none. The lock is taken first: SQLite does not wait when a reader turns writer. */
  write<Result>(changes: () => Result): Result {
    return this.database.transaction(changes).immediate()
  }

  close(): void {
    this.database.close()
  }
}
