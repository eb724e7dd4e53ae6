import Database from 'better-sqlite3'

/** Run one statement, and give the first value that it returns, as text. */
export function sql(path: string, statement: string) {
  const database = new Database(path)
  try {
    const query = database.prepare(statement)
    return String(query.reader ? query.pluck().get() : query.run().changes)
  } finally {
    database.close()
  }
}
