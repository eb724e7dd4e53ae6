// A transport as its file holds it, checked as far as that is possible without a model.
import { createHash } from 'node:crypto'
import { InputError } from '@shared/failure'
import { settledSequences, type TransportInfo } from '@shared/transports'
import { replaceFile } from '../../files/replace-file'
import { hashFile } from '../hub/file-hash'
import { openSafetensors, readFloats, writeSafetensors } from '../model/safetensors'
import { sameShape, type Shape } from '../tensor/shape'
import { fromMetadata, toMetadata, type About } from './metadata'

export interface Values {
  shape: Shape
  data: Float32Array
}

/** `matrix` is `[out, in]`: J, or a tuned lens's A, without the identity. Only a tuned lens has a `bias`. */
export interface StoredMap {
  matrix: Float32Array
  bias?: Float32Array
}

export interface Maps {
  kind: TransportInfo['kind']
  width: number
  /** By layer, ascending. */
  maps: Map<number, StoredMap>
}

export interface StoredTransport extends Maps {
  info: TransportInfo
}

const tensorNames = { jacobian: /^J\.(0|[1-9]\d*)$/, tuned: /^[Ab]\.(0|[1-9]\d*)$/ }

function kindOf(names: string[], place: string): Maps['kind'] {
  const kind = names.some((name) => name.startsWith('J.')) ? 'jacobian' : 'tuned'
  const stranger = names.find((name) => !tensorNames[kind].test(name))
  if (stranger === undefined && names.length > 0) return kind
  throw new InputError(
    `${place} is not a finished transport: it holds ${stranger ?? 'no tensor'}, not J.<layer>, or A.<layer> and ` +
      'b.<layer>. Give the file that a fit wrote when it finished.',
  )
}

export function mapsOf(tensors: Map<string, Values>, place: string): Maps {
  const kind = kindOf([...tensors.keys()], place)
  const width = [...tensors.values()][0]!.shape[0] || 1
  const take = (name: string, shape: Shape) => {
    const found = tensors.get(name)
    if (!found || !sameShape(found.shape, shape)) {
      throw new InputError(
        `${place} has ${found ? `${name} of shape [${found.shape.join(', ')}]` : `no ${name}`}, where a transport of ` +
          `width ${width} has [${shape.join(', ')}]. Fit or export it again.`,
      )
    }
    if (found.data.every(Number.isFinite)) return found.data
    throw new InputError(`${place}: ${name} holds NaN or infinity. Fit it again, or save it in float32.`)
  }
  const mapAt = (layer: number): StoredMap =>
    kind === 'jacobian'
      ? { matrix: take(`J.${layer}`, [width, width]) }
      : { matrix: take(`A.${layer}`, [width, width]), bias: take(`b.${layer}`, [width]) }
  const layers = [...new Set([...tensors.keys()].map((name) => Number(name.slice(2))))].sort((a, b) => a - b)
  return { kind, width, maps: new Map(layers.map((layer) => [layer, mapAt(layer)])) }
}

/** The map itself, J or I + A, in an array of its own. */
export function wholeMatrix({ kind, width, maps }: Maps, layer: number): Float32Array {
  const matrix = maps.get(layer)!.matrix.slice()
  if (kind === 'tuned') for (let index = 0; index < width; index++) matrix[index * (width + 1)]! += 1
  return matrix
}

async function describe(path: string, { kind, maps }: Maps, about: About): Promise<TransportInfo> {
  const hash = await hashFile(path, createHash('sha256'), new AbortController().signal)
  const sequences = about.fit?.sequences ?? about.origin?.sequences ?? Infinity
  return { kind, hash, layers: [...maps.keys()], ...about, preliminary: sequences < settledSequences }
}

export async function readAbout(path: string): Promise<About> {
  return fromMetadata((await openSafetensors(path)).metadata, path)
}

export async function readStored(path: string): Promise<StoredTransport> {
  const { metadata, tensors } = await openSafetensors(path)
  const about = fromMetadata(metadata, path)
  // Before any values are read, since a model's weights are a safetensors file too.
  kindOf([...tensors.keys()], path)
  const values = new Map<string, Values>()
  for (const [name, tensor] of tensors) values.set(name, { shape: tensor.shape, data: await readFloats(tensor) })
  const maps = mapsOf(values, path)
  return { ...maps, info: await describe(path, maps, about) }
}

export function writeMaps(path: string, { width, maps }: Maps, about: About): Promise<void> {
  const tensors: Record<string, Values> = {}
  for (const [layer, { matrix, bias }] of maps) {
    tensors[`${bias ? 'A' : 'J'}.${layer}`] = { shape: [width, width], data: matrix }
    if (bias) tensors[`b.${layer}`] = { shape: [width], data: bias }
  }
  return writeSafetensors(path, tensors, toMetadata(about))
}

/** It is described before it takes its place, where another process may replace it. */
export function writeTransport(path: string, maps: Maps, about: About): Promise<TransportInfo> {
  return replaceFile(path, async (draft) => {
    await writeMaps(draft, maps, about)
    return describe(draft, maps, await readAbout(draft))
  })
}
