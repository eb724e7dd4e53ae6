import Database from 'better-sqlite3'

/** Run one statement, and give the first value that it returns. */
export function sql(path: string, statement: string) {
  const database = new Database(path)
  try {
    const query = database.prepare(statement)
    return query.reader ? query.pluck().get() : query.run().changes
  } finally {
    database.close()
  }
}
