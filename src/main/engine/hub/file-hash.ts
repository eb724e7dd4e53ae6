import type { Hash } from 'node:crypto'
import { createReadStream } from 'node:fs'

/** Feeds the file to `hash`, and reports the bytes read so far. */
export async function hashFile(path: string, hash: Hash, signal: AbortSignal, report?: (bytes: number) => void) {
  const stream = createReadStream(path, { signal, highWaterMark: 2 ** 22 })
  for await (const chunk of stream) {
    hash.update(chunk)
    report?.(stream.bytesRead)
  }
  return hash.digest('hex')
}
