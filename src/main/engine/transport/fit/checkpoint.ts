// A checkpoint lies beside `out`, under a name that all its fit's inputs decide. Each is written whole from the memory
// of one process, so fits that share an `out` neither mix nor overwrite each other's progress.
import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { InputError } from '@shared/failure'
import { hashOf } from './sequences'

export const checkpointPath = (out: string, inputs: unknown): string =>
  `${out}.${hashOf(inputs).slice(0, 16)}.checkpoint`

export async function checkpointsBeside(out: string): Promise<string[]> {
  const names = await readdir(dirname(out))
  return names
    .filter((name) => /^(.*)\.[0-9a-f]{16}\.checkpoint$/s.exec(name)?.[1] === basename(out))
    .map((name) => join(dirname(out), name))
}

export const refuseCheckpoint = (path: string) => (): never => {
  throw new InputError(`The checkpoint ${path} cannot be read. Delete it to start the fit again.`)
}

/** Call the result after each step. It saves if one more step like the last would leave it too late. */
export function savingEvery(seconds: number, save: () => Promise<void>): () => Promise<void> {
  let savedAt = performance.now()
  let steppedAt = savedAt
  return async () => {
    if (2 * performance.now() - steppedAt - savedAt >= 1000 * seconds) {
      await save()
      savedAt = performance.now()
    }
    steppedAt = performance.now()
  }
}
