import type { Database } from 'better-sqlite3'
import { circuitSchema, type Circuit } from '@shared/circuits'
import { contentId } from './content-id'

export const circuitId = (circuit: Circuit) => contentId(circuitSchema.parse(circuit))

export class CircuitTable {
  constructor(private readonly database: Database) {}

  add(circuit: Circuit): string {
    const id = circuitId(circuit)
    this.database.prepare('INSERT INTO circuits VALUES (?, ?) ON CONFLICT DO NOTHING').run(id, JSON.stringify(circuit))
    return id
  }

  remove(id: string): void {
    this.database.prepare('DELETE FROM circuits WHERE id = ?').run(id)
  }

  list(): (Circuit & { id: string })[] {
    return this.database
      .prepare<[], { id: string; content: string }>('SELECT id, content FROM circuits ORDER BY rowid')
      .all()
      .map(({ id, content }) => ({ ...JSON.parse(content), id }))
  }
}
