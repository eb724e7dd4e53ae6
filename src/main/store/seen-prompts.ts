import { hash } from 'node:crypto'
import type { Database } from 'better-sqlite3'
import type { OtherComparison } from '@shared/results'

/** Prompts go by their text, so that renaming a set, or editing some of its rows, does not make the rest new. */
const keysOf = (texts: readonly string[]) =>
  JSON.stringify([...new Set(texts.map((text) => hash('sha256', text.trim()).slice(0, 16)))])

/** Which prompts have given a result on which model, whether or not it was kept, and which were compared. */
export class SeenPromptTable {
  constructor(private readonly database: Database) {}

  add(fingerprint: string, texts: readonly string[]): void {
    this.database
      .prepare('INSERT OR IGNORE INTO seen_prompts SELECT ?, value FROM json_each(?)')
      .run(fingerprint, keysOf(texts))
  }

  count(fingerprint: string, texts: readonly string[]): number {
    return this.database
      .prepare<[string, string], number>(
        'SELECT count(*) FROM seen_prompts WHERE fingerprint = ? AND prompt IN (SELECT value FROM json_each(?))',
      )
      .pluck()
      .get(fingerprint, keysOf(texts))!
  }

  addComparison(runId: number, texts: readonly string[]): void {
    this.database.prepare('INSERT INTO compared_prompts SELECT ?, value FROM json_each(?)').run(runId, keysOf(texts))
  }

  /** The comparisons that share a prompt with this one, oldest first. */
  comparisonsLike(runId: number): OtherComparison[] {
    return this.database
      .prepare<{ runId: number }, Omit<OtherComparison, 'prespecified'> & { prespecified: number }>(
        `SELECT id, model, result ->> 'verdict' AS verdict, result ->> '$.contrast.value' AS contrast,
           result ->> 'prespecified' AS prespecified
         FROM runs JOIN run_contents ON run_id = id
         WHERE id != @runId AND NOT deleted AND id IN (
           SELECT other.run_id FROM compared_prompts AS own JOIN compared_prompts AS other USING (prompt)
           WHERE own.run_id = @runId
         ) ORDER BY id`,
      )
      .all({ runId })
      .map((row) => ({ ...row, prespecified: row.prespecified === 1 }))
  }
}
