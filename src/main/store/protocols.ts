import type { Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import type { Protocol, Standing } from '@shared/protocols'
import type { SavedProtocol } from '@shared/window/lenses'

export class ProtocolTable {
  constructor(private readonly database: Database) {}

  /** Saving a protocol again changes nothing: its first time is the one that counts. */
  add(summary: SavedProtocol, protocol: Protocol): void {
    this.database
      .prepare('INSERT INTO protocols VALUES (?, ?, ?) ON CONFLICT DO NOTHING')
      .run(summary.id, JSON.stringify(summary), JSON.stringify(protocol))
  }

  list(): SavedProtocol[] {
    const summaries = this.database.prepare<[], string>('SELECT summary FROM protocols ORDER BY rowid DESC')
    return summaries
      .pluck()
      .all()
      .map((summary) => JSON.parse(summary))
  }

  standing(id: string): Standing | undefined {
    return this.list().find((saved) => saved.id === id)?.standing
  }

  get(id: string): Protocol {
    const content = this.database
      .prepare<[string], string>('SELECT content FROM protocols WHERE id = ?')
      .pluck()
      .get(id)
    if (!content) throw new InputError('That protocol is not in this project. Choose another.')
    return JSON.parse(content)
  }
}
