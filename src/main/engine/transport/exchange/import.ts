// Another tool's lens is converted once, into the cache. Runs and projects then only ever see our own format.
import { existsSync } from 'node:fs'
import { mkdir, open, stat } from 'node:fs/promises'
import { basename, dirname, join, parse } from 'node:path'
import envPaths from 'env-paths'
import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import { hubPrefix } from '@shared/transports'
import { fileStamp, unreadable } from '../../model/files'
import { hashOf } from '../fit/sequences'
import { writeMaps } from '../stored'

// These load the zip and pickle libraries, which most runs never need.
const jacobianLens = () => import('./jacobian-lens')
const tunedLens = () => import('./tuned-lens')

/** A zip archive, or the bare pickle that PyTorch wrote before 1.6. */
async function isFromTorch(path: string): Promise<boolean> {
  const file = await open(path)
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close())
  return ['504b0304', '80028a0a'].includes(buffer.toString('hex'))
}

async function converterFor(path: string, address: string | null) {
  const isFolder = (await stat(path)).isDirectory()
  if (!isFolder && !['config.json', 'params.pt'].includes(basename(path))) {
    if (!(await isFromTorch(path))) return null
    const read = async () => (await jacobianLens()).readJacobianLens(path, address ?? basename(path))
    return { files: [path], stem: parse(path).name, read }
  }
  const { readTunedLens, tunedLensFiles } = await tunedLens()
  const folder = isFolder ? path : dirname(path)
  const files = Object.values(tunedLensFiles).map((name) => join(folder, name))
  const absent = files.find((file) => !existsSync(file))
  if (absent)
    throw new InputError(`${folder} has no ${basename(absent)}. Give a transport's file, or a tuned lens's folder.`)
  return { files, stem: basename(address ?? folder), read: () => readTunedLens(folder, address ?? basename(folder)) }
}

/**
 * The path of the transport in our own format.
 * @param source an absolute path, or an address on the hub
 */
export async function importTransport(source: string, work: Work): Promise<string> {
  const address = source.startsWith(hubPrefix) ? source : null
  const path = address ? await (await import('./hub-source')).fetchFromHub(address, work) : source
  const converter = await converterFor(path, address).catch((error) => Promise.reject(unreadable(path, error)))
  if (!converter) return path

  const cache = process.env.LENSBENCH_HOME || envPaths('lensbench', { suffix: '' }).cache
  const key = hashOf([source, await Promise.all(converter.files.map(fileStamp))]).slice(0, 16)
  const converted = join(cache, 'imports', key, `${converter.stem}.safetensors`)
  if (existsSync(converted)) return converted
  const { maps, origin } = await converter.read()
  await mkdir(dirname(converted), { recursive: true })
  await writeMaps(converted, maps, { model: null, fit: null, origin })
  return converted
}
