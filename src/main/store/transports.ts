import { createHash } from 'node:crypto'
import { createReadStream, createWriteStream, existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { Database } from 'better-sqlite3'
import { InputError } from '@shared/failure'
import type { StoredTransport } from '@shared/window/transports'
import type { TransportInfo } from '@shared/transports'
import { replaceFile } from '../files/replace-file'

/** A transport file outside the project, and what the engine found in it. */
export interface TransportSource {
  path: string
  name: string
  info: TransportInfo
}

/** Relative to the project, so that it can move. */
export const transportPath = (hash: string) => `transports/${hash}.safetensors`

export class TransportTable {
  constructor(
    private readonly database: Database,
    private readonly folder: string,
  ) {}

  /** The file goes in before its row, so that no row names a file that is not whole. */
  async copyIn({ path, info }: TransportSource): Promise<void> {
    const target = join(this.folder, transportPath(info.hash))
    if (existsSync(target)) return
    await mkdir(dirname(target), { recursive: true })
    await replaceFile(target, async (draft) => {
      const hash = createHash('sha256')
      const source = createReadStream(path).on('data', (chunk) => hash.update(chunk))
      await pipeline(source, createWriteStream(draft, { flush: true }))
      if (hash.digest('hex') !== info.hash)
        throw new InputError(`${path} changed while it was in use, so nothing was stored. Try again.`)
    })
  }

  /** Call `copyIn` first. */
  add({ name, info }: TransportSource): void {
    this.database
      .prepare('INSERT INTO transports VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING')
      .run(info.hash, name, transportPath(info.hash), new Date().toISOString(), JSON.stringify(info))
  }

  list(): StoredTransport[] {
    return this.database
      .prepare<[], { id: string; name: string; addedAt: string; info: string }>(
        'SELECT id, name, added_at AS addedAt, info FROM transports ORDER BY rowid DESC',
      )
      .all()
      .map(({ info, ...row }) => ({ ...JSON.parse(info), ...row }))
  }

  /** Where its file is now. */
  locate(id: string): string {
    const isKnown = /^[0-9a-f]{64}$/.test(id) && this.database.prepare('SELECT 1 FROM transports WHERE id = ?').get(id)
    if (!isKnown) throw new InputError('That transport is not in this project. Choose another.')
    const path = join(this.folder, transportPath(id))
    if (existsSync(path)) return path
    throw new InputError(
      `A transport's file is gone: ${path}. Put it back, or open a copy of it under Transports. Its runs are still whole.`,
    )
  }
}
