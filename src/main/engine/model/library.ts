import { existsSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { InputError } from '@shared/failure'
import type { LibraryModel } from '@shared/models'
import { cachedModels } from '../hub/cache'
import { formatModelId } from '../hub/model-id'
import { machineMemory } from '../tensor/memory'
import { familyName } from './families'
import { unreadable } from './files'
import { CONFIG_FILE, readConfig, readLayout } from './layout'
import { tokenizerPath } from './tokenizer'

type Place = Pick<LibraryModel, 'source' | 'location' | 'folder'>

/** The models in the cache and in the user's folders, from headers alone. A folder is a model or holds models. */
export async function listModels(folders: string[]): Promise<LibraryModel[]> {
  const places: Place[] = (await cachedModels()).map(({ id, folder }) => ({
    source: formatModelId(id),
    location: 'cache',
    folder,
  }))
  const own = await Promise.all(folders.map((folder) => modelFolders(resolve(folder))))
  for (const folder of new Set(own.flat())) places.push({ source: folder, location: 'folder', folder })
  const models = []
  for (const place of places) models.push(await inspect(place))
  return models
}

/** Leaves room for a job's own tensors and for the app. */
const fitsInMemory = (weightBytes: number) => 1.25 * weightBytes + 2 ** 30 <= machineMemory()

/** A training run is often both a model and a folder of checkpoints. One that is neither is listed for its problem. */
async function modelFolders(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((): string[] => [])
  names.sort(new Intl.Collator('en', { numeric: true }).compare)
  const models = [folder, ...names.map((name) => join(folder, name))].filter((each) =>
    existsSync(join(each, CONFIG_FILE)),
  )
  return models.length ? models : [folder]
}

async function inspect(place: Place): Promise<LibraryModel> {
  const model: LibraryModel = { ...place, family: null, diskBytes: 0, memoryBytes: null, fits: null, problem: null }
  try {
    model.diskBytes = await diskBytes(place.folder)
    const config = await readConfig(place.folder)
    model.family = familyName(config)
    model.memoryBytes = 4 * (await readLayout(place.folder, config)).parameters
    model.fits = fitsInMemory(model.memoryBytes)
    tokenizerPath(place.folder)
  } catch (caught) {
    const error = unreadable(place.folder, caught)
    if (!(error instanceof InputError)) throw error
    model.problem = error.message
  }
  return model
}

async function diskBytes(folder: string): Promise<number> {
  const entries = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name)).catch(() => null)))
  return entries.reduce((sum, entry) => sum + (entry?.isFile() ? entry.size : 0), 0)
}
