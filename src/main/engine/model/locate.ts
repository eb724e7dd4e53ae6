import { stat } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import { CachedRepository } from '../hub/cache'
import { formatModelId, parseModelId } from '../hub/model-id'
import { ensureCached } from './hub-files'

export interface Location {
  source: string
  folder: string
  commit: string | null
  /** Whether the source still leads to this folder. */
  isCurrent(): Promise<boolean>
}

/** As in transformers, a folder comes before a hub model of the same name. */
export async function locate(request: string, work: Work): Promise<Location> {
  const path = resolve(request)
  const found = request ? await stat(path).catch(() => null) : null
  if (found?.isDirectory()) return { source: path, folder: path, commit: null, isCurrent: async () => true }
  if (found) throw new InputError(`${path} is a file. Give the model's folder, such as ${dirname(path)}.`)
  const id = parseModelId(request)
  if (!id) {
    throw new InputError(
      `"${request}" is neither a folder nor a Hugging Face id. ` +
        'Give a folder, or an id such as openai-community/gpt2 or EleutherAI/pythia-70m@step1000.',
    )
  }
  const cache = new CachedRepository(id.repository)
  const commit = await ensureCached(cache, id, work).catch((error) => {
    if (!(error instanceof Error && 'syscall' in error)) throw error
    throw new InputError(
      `Cannot write to ${cache.folder} (${error.message.split(',')[0]}). ` +
        'Free some space, or set HF_HUB_CACHE to a folder that you may write to.',
    )
  })
  return {
    source: formatModelId(id),
    folder: cache.snapshot(commit),
    commit,
    isCurrent: async () => (await cache.commitOf(id.revision)) === commit,
  }
}
