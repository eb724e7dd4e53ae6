import { createHash } from 'node:crypto'
import { mkdir, readFile, realpath, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import envPaths from 'env-paths'
import type { Work } from '@shared/progress'
import { cachedSha256 } from '../hub/cache'
import { hashFile } from '../hub/file-hash'
import { fileStamp } from './files'
import type { Layout } from './layout'

/** Smaller files are hashed in a few hundredths of a second. */
const REMEMBERED_FROM_BYTES = 32 * 2 ** 20

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex')

/** Covers every byte of the weight files and the architecture, and no name or place. */
export async function fingerprint(family: string, { description, weightPaths }: Layout, work: Work): Promise<string> {
  const files = await Promise.all(weightPaths.map(async (path) => ({ path, size: (await stat(path)).size })))
  const total = files.reduce((sum, { size }) => sum + size, 0)
  let done = 0
  const hashes = []
  for (const { path, size } of files) {
    const compute = () =>
      hashFile(path, createHash('sha256'), work.signal, (bytes) =>
        work.report({ stage: 'Checking the weights', unit: 'bytes', done: done + bytes, total }),
      )
    hashes.push(
      (await cachedSha256(path)) ?? (await (size < REMEMBERED_FROM_BYTES ? compute() : remembered(path, compute))),
    )
    done += size
  }
  return sha256(JSON.stringify([family, description.architecture, hashes.sort()], inKeyOrder))
}

/** Saved transports name their model by fingerprint, so it must outlive a reordering of the code. */
function inKeyOrder(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || !value || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

/** Keeps one note for each path. A note that is missing, torn or cannot be written costs only time. */
async function remembered(path: string, compute: () => Promise<string>): Promise<string> {
  const note = join(envPaths('lensbench', { suffix: '' }).cache, 'hashes', sha256(await realpath(path)))
  const stamp = await fileStamp(path)
  const [notedStamp, notedHash] = (await readFile(note, 'utf8').catch(() => '')).split('\n')
  if (notedStamp === stamp && notedHash?.length === 64) return notedHash
  const hash = await compute()
  await mkdir(dirname(note), { recursive: true })
    .then(() => writeFile(note, `${stamp}\n${hash}`))
    .catch(() => {})
  return hash
}
