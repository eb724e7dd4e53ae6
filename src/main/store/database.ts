import Sqlite, { type Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import { writeWhole } from '../files/replace-file'
import { migrations } from './migrations'

/** "LENS", in the file's header. */
const applicationId = 0x4c454e53

/** How long to wait for another process's write. */
const busyMilliseconds = 30_000

/**
 * Open a project's database in today's format, creating it if need be. It keeps SQLite's rollback journal:
 * a write-ahead log does not work on the network file systems of clusters.
 */
export function openDatabase(path: string, steps: readonly string[] = migrations): Database {
  const database = new Sqlite(path, { timeout: busyMilliseconds })
  try {
    // A project may come from a stranger, whose triggers and views must call nothing with side effects.
    database.pragma('trusted_schema = OFF')
    const format = database.transaction(readFormat)(database, steps.length)
    if (format < steps.length) database.transaction(migrate).immediate(database, steps)
    return database
  } catch (error) {
    database.close()
    throw error instanceof Sqlite.SqliteError && error.code === 'SQLITE_NOTADB' ? foreignFile(path) : error
  }
}

function readFormat(database: Database, newest: number): number {
  const format = database.pragma('user_version', { simple: true }) as number
  const owner = database.pragma('application_id', { simple: true })
  const blank = owner === 0 && format === 0 && !database.prepare('SELECT 1 FROM sqlite_schema').get()
  if (owner !== applicationId && !blank) throw foreignFile(database.name)
  if (format > newest) {
    throw new InputError(
      `${database.name} is in format ${format}, and this Lensbench reads up to format ${newest}. ` +
        'Update Lensbench to open it.',
    )
  }
  return format
}

function migrate(database: Database, steps: readonly string[]): void {
  // Another process may have migrated it while we waited for the lock.
  const format = readFormat(database, steps.length)
  if (format > 0 && format < steps.length) writeWhole(`${database.name}.format-${format}.backup`, database.serialize())
  for (const step of steps.slice(format)) database.exec(step)
  database.pragma(`application_id = ${applicationId}`)
  database.pragma(`user_version = ${steps.length}`)
}

function foreignFile(path: string): InputError {
  return new InputError(`${path} is not a Lensbench project, and was left as it is. Choose another folder.`)
}
