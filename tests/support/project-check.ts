import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect } from 'vitest'

/** Checks a project without the product's code, and gives each run's kind and result. */
export function expectSoundProject(folder) {
  const database = new Sqlite(join(folder, 'lensbench.sqlite'), { fileMustExist: true })
  try {
    expect(database.pragma('integrity_check', { simple: true })).toBe('ok')
    expect(database.pragma('foreign_key_check')).toEqual([])
    for (const { id, path } of database.prepare('SELECT id, path FROM transports').all())
      expect(hash('sha256', readFileSync(join(folder, path)))).toBe(id)
    const runs = database.prepare('SELECT * FROM runs LEFT JOIN run_contents ON run_id = id ORDER BY id').all()
    return runs.map(({ kind, sentence, request, result }) => {
      expect([JSON.parse(request).kind, JSON.parse(result).sentence]).toEqual([kind, sentence])
      return { kind, result: JSON.parse(result) }
    })
  } finally {
    database.close()
  }
}
