import { dirname, join } from 'node:path'
import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import { hubPrefix } from '@shared/transports'
import { CachedRepository } from '../../hub/cache'
import { download } from '../../hub/download'
import { parseModelId } from '../../hub/model-id'
import { findFile, type RemoteFile } from '../../hub/remote'
import { isOffline } from '../../hub/settings'
import { tunedLensFiles } from './tuned-lens'

function parseAddress(address: string) {
  const [, space = '', name = '', path = ''] =
    /^(spaces\/)?([^/]+\/[^/]+)(?:\/(.*?)\/*)?$/.exec(address.slice(hubPrefix.length)) ?? []
  const id = parseModelId(name)
  const steps = path ? path.split('/') : []
  if (id && steps.every((step) => !/^\.{0,2}$|\\/.test(step)))
    return { id: { ...id, repository: space + id.repository }, steps }
  throw new InputError(
    `${address} is not an address on the hub. Write ${hubPrefix}owner/repository/path, with @revision after the ` +
      'repository if need be, and spaces/ before the owner for a Space.',
  )
}

/** The file, or the tuned lens's folder, in the Hugging Face cache. What is cached is used as it is. */
export async function fetchFromHub(address: string, work: Work): Promise<string> {
  const { id, steps } = parseAddress(address)
  const isParams = steps.at(-1) === tunedLensFiles.params
  const isFile = !isParams && /\.(pt|pth|ckpt|bin|safetensors)$/.test(steps.at(-1) ?? '')
  const folder = isParams ? steps.slice(0, -1) : steps
  const names = isFile ? [steps.join('/')] : Object.values(tunedLensFiles).map((name) => [...folder, name].join('/'))
  const cache = new CachedRepository(id.repository)

  const known = await cache.commitOf(id.revision)
  let commit = known
  if (!known || !names.every((name) => cache.has(known, name))) {
    if (isOffline()) throw new InputError(`${address} is not in the cache. Unset HF_HUB_OFFLINE to download it.`)
    const files: RemoteFile[] = []
    for (const name of names) {
      const file = await findFile({ ...id, revision: files[0]?.commit ?? id.revision }, name, work.signal)
      if (!file)
        throw new InputError(
          `${id.repository} has no ${name}. Give the path of a lens's file, or of a tuned lens's folder.`,
        )
      files.push(file)
    }
    await download(cache, files, `Downloading ${address}`, work)
    commit = files[0]!.commit
    // Moving a known revision would change the model that shares the repository.
    if (!known) await cache.setRevision(id.revision, commit)
  }
  const path = join(cache.snapshot(commit!), names[0]!)
  return isFile ? path : dirname(path)
}
