import { createHash } from 'node:crypto'
import { createWriteStream, existsSync } from 'node:fs'
import { appendFile, mkdir, rename, rm, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { lock } from 'proper-lockfile'
import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import type { CachedRepository } from './cache'
import { hashFile } from './file-hash'
import { ConnectionError, openFile, type RemoteFile } from './remote'

/** Attempts in a row that bring no new byte. */
const ATTEMPTS = 3
const PAUSE_MS = 250

/** Puts the files into their snapshot, where each appears only once it is whole and checked. */
export async function download(cache: CachedRepository, files: RemoteFile[], stage: string, work: Work): Promise<void> {
  const total = files.reduce((sum, { size }) => sum + (size ?? 0), 0)
  let before = 0
  for (const file of files) {
    const report = (bytes: number) =>
      work.report({ stage, unit: 'bytes', done: before + bytes, total: Math.max(total, before + bytes) })
    await fetchBlob(cache, file, work.signal, report)
    await cache.add(file.commit, file.name, file.hash)
    report(file.size ?? 0)
    before += file.size ?? 0
  }
}

async function fetchBlob(
  cache: CachedRepository,
  file: RemoteFile,
  signal: AbortSignal,
  report: (bytes: number) => void,
) {
  const blob = cache.blob(file.hash)
  const partial = `${blob}.lensbench.incomplete`
  const release = await waitForLock(cache.lock(file.hash), signal, async () => report(await sizeOf(partial)))
  try {
    await mkdir(dirname(blob), { recursive: true })
    while (!existsSync(blob)) {
      const resumed = (await sizeOf(partial)) > 0
      await complete(partial, file, signal, report)
      const git = `blob ${await sizeOf(partial)}\0`
      const hash = file.hash.length === 64 ? createHash('sha256') : createHash('sha1').update(git)
      if ((await hashFile(partial, hash, signal)) === file.hash) return await rename(partial, blob)
      await rm(partial)
      // The fault may have been in what an earlier run left, so that case gets a fresh start.
      if (resumed) continue
      throw new InputError(
        `${file.name} of ${file.repository} arrived damaged: its hash is not the one that the hub gave. ` +
          'It was discarded. Try again, and if this goes on, check any proxy or mirror.',
      )
    }
  } finally {
    await release().catch(() => {})
  }
}

async function complete(partial: string, file: RemoteFile, signal: AbortSignal, report: (bytes: number) => void) {
  await appendFile(partial, '')
  for (let failures = 0, furthest = await sizeOf(partial); ;) {
    const have = await sizeOf(partial)
    report(have)
    if (file.size !== null && have >= file.size) return
    try {
      const { start, body } = await openFile(file, have, signal)
      let lost: unknown
      // The stream ends well even when the connection does not, so every byte that arrived is kept.
      const counted = async function* (at: number) {
        try {
          for await (const chunk of body) {
            yield chunk
            if ((at += chunk.length) > (file.size ?? Infinity)) return
            report(at)
          }
        } catch (error) {
          lost = error
        }
      }
      await pipeline(counted(start), createWriteStream(partial, { flags: 'r+', start, flush: true }))
      if (lost) throw lost
      return
    } catch (error) {
      const reached = await sizeOf(partial)
      failures = reached > furthest ? 0 : failures + 1
      furthest = Math.max(furthest, reached)
      if (!(error instanceof ConnectionError) || failures === ATTEMPTS) throw error
      await sleep(PAUSE_MS * 2 ** failures, null, { signal })
    }
  }
}

/**
 * A dead holder's lock lapses in ten seconds. So does that of one that is stalled, which does no harm: both then write
 * the same bytes at the same places, and the hash is taken from the disk.
 */
async function waitForLock(path: string, signal: AbortSignal, waiting: () => Promise<void>) {
  await mkdir(dirname(path), { recursive: true })
  for (;;) {
    try {
      return await lock(path, { realpath: false, onCompromised() {} })
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error
    }
    await waiting()
    await sleep(PAUSE_MS, null, { signal })
  }
}

const sizeOf = (path: string) =>
  stat(path).then(
    ({ size }) => size,
    () => 0,
  )
