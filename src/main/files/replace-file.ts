// A path holds either what it held before or all that was written, whenever the process dies or the disk fills.
// Not write-file-atomic: on a nearly full disk it keeps a short write, and reports success.
import { randomUUID } from 'node:crypto'
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { InputError, storageFault } from '@shared/failure'

const draftFor = (path: string) => `${path}.${randomUUID().slice(0, 8)}.partial`

function unwritten(path: string, error: unknown): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error
  const remedy = storageFault(error) ?? 'Name a file in a folder that exists.'
  return new InputError(`${path} cannot be written (${error.message.split(',')[0]}). ${remedy}`)
}

/** @param write makes a file or a folder at `draft` */
export async function replaceFile<Result>(path: string, write: (draft: string) => Promise<Result>): Promise<Result> {
  const draft = draftFor(path)
  try {
    const result = await write(draft)
    await rename(draft, path)
    return result
  } catch (error) {
    await rm(draft, { recursive: true }).catch(() => {})
    throw unwritten(path, error)
  }
}

/** For content that is already in memory. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const draft = draftFor(path)
  try {
    writeFileSync(draft, content, { flush: true })
    renameSync(draft, path)
  } catch (error) {
    if (existsSync(draft)) rmSync(draft)
    throw unwritten(path, error)
  }
}
