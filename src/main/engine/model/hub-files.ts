// Which of a hub model's files are needed. The small ones come first, so a model that would be refused costs no gigabytes.
import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import type { CachedRepository } from '../hub/cache'
import { download } from '../hub/download'
import { formatModelId, type ModelId } from '../hub/model-id'
import { findFile, type RemoteFile } from '../hub/remote'
import { endpoint, isOffline } from '../hub/settings'
import { describe } from './families'
import { CONFIG_FILE, readConfig } from './layout'
import { TOKENIZER_CONFIG_FILE, TOKENIZER_FILE } from './tokenizer'
import { CONVERT_TO_SAFETENSORS, INDEX_FILE, SINGLE_FILE, weightFiles } from './weight-files'

/** Returns the commit. What is cached is used as it is, with no look for a newer one. */
export async function ensureCached(cache: CachedRepository, id: ModelId, work: Work): Promise<string> {
  const known = await cache.commitOf(id.revision)
  const missing = known && (await firstMissing(cache, known))
  if (known && !missing) {
    // Another client may have left out this optional file, which names the BOS. A model opens without it if it must.
    if (!isOffline()) await fetchTokenizerConfig(cache, known, work).catch(() => work.signal.throwIfAborted())
    return known
  }
  if (isOffline()) {
    throw new InputError(
      `${formatModelId(id)} is not a folder, and ${missing ? `its ${missing}` : 'it'} is not in the cache. ` +
        'Unset HF_HUB_OFFLINE to download it.',
    )
  }

  const config = await findFile(id, CONFIG_FILE, work.signal)
  if (!config) {
    throw new InputError(
      `"${formatModelId(id)}" is not a folder, and ${endpoint().host} has no model with a ${CONFIG_FILE} ` +
        'under that name. Check the spelling.',
    )
  }
  const { commit } = config
  const find = (name: string) => findFile({ ...id, revision: commit }, name, work.signal)
  const need = async (name: string, remedy: string) => {
    const file = await find(name)
    if (file) return file
    throw new InputError(`${formatModelId(id)} has no ${name}. ${remedy}`)
  }

  await download(cache, [config], settingsStage(cache), work)
  await cache.setRevision(id.revision, commit)
  describe(await readConfig(cache.snapshot(commit)))
  const files: RemoteFile[] = []
  const single = await find(SINGLE_FILE)
  if (single) files.push(single)
  else {
    const index = await find(INDEX_FILE)
    if (!index) {
      const pickle = (await find('pytorch_model.bin')) ?? (await find('pytorch_model.bin.index.json'))
      const instead = pickle ? `, only ${pickle.name}` : ''
      throw new InputError(`${formatModelId(id)} has no ${SINGLE_FILE}${instead}. ${CONVERT_TO_SAFETENSORS}`)
    }
    await download(cache, [index], settingsStage(cache), work)
    for (const shard of await weightFiles(cache.snapshot(commit)))
      files.push(await need(shard, 'Try another revision.'))
  }
  const tokenizer = await need(
    TOKENIZER_FILE,
    'Save the model and a tokenizer to a folder with transformers, and open that.',
  )
  await fetchTokenizerConfig(cache, commit, work)
  const wanted = [tokenizer, ...files].filter(({ name }) => !cache.has(commit, name))
  await download(cache, wanted, `Downloading ${formatModelId(id)}`, work)
  return commit
}

const settingsStage = (cache: CachedRepository) => `Fetching the settings of ${cache.name}`

async function firstMissing(cache: CachedRepository, commit: string): Promise<string | undefined> {
  const weights = cache.has(commit, INDEX_FILE) ? await weightFiles(cache.snapshot(commit)) : [SINGLE_FILE]
  return [CONFIG_FILE, ...weights, TOKENIZER_FILE].find((name) => !cache.has(commit, name))
}

async function fetchTokenizerConfig(cache: CachedRepository, commit: string, work: Work): Promise<void> {
  if (cache.has(commit, TOKENIZER_CONFIG_FILE) || cache.isKnownAbsent(commit, TOKENIZER_CONFIG_FILE)) return
  const file = await findFile({ repository: cache.name, revision: commit }, TOKENIZER_CONFIG_FILE, work.signal)
  await (file ? download(cache, [file], settingsStage(cache), work) : cache.markAbsent(commit, TOKENIZER_CONFIG_FILE))
}
