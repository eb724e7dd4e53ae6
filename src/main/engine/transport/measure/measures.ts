// Figures of the maps themselves, summed in float64. They need no model.
import { LRUCache } from 'lru-cache'
import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import type { LayerMeasures, LayerSimilarity } from '@shared/transports'
import { fileStamp } from '../../model/files'
import { readStored, wholeMatrix, type StoredTransport } from '../stored'
import { modelName } from '../transport-file'
import { dot } from './dot'
import { singularValues } from './singular-values'

/** A view asks about the same two files again and again. */
const recent = new LRUCache<string, StoredTransport>({ max: 2 })
const spectra = new LRUCache<string, number[]>({ max: 500 })

async function open(path: string): Promise<StoredTransport> {
  const key = JSON.stringify([path, await fileStamp(path)])
  const stored = recent.get(key) ?? (await readStored(path))
  recent.set(key, stored)
  return stored
}

/** M = part · I + rest. The two are orthogonal, so their squares add, and nothing cancels near the identity. */
function split(stored: StoredTransport, layer: number) {
  const { width, kind } = stored
  const rest = Float64Array.from(stored.maps.get(layer)!.matrix)
  let trace = 0
  for (let place = 0; place < rest.length; place += width + 1) trace += rest[place]!
  for (let place = 0; place < rest.length; place += width + 1) rest[place]! -= trace / width
  return { part: trace / width + Number(kind === 'tuned'), rest, square: dot(rest, rest) / width }
}

const ratio = (above: number, below: number) => (below > 0 ? above / below : null)

export async function measureTransport(path: string) {
  const stored = await open(path)
  const layers = stored.info.layers.map((layer): LayerMeasures => {
    const { part, square } = split(stored, layer)
    const distanceFrom = (multiple: number) => Math.sqrt((part - multiple) ** 2 + square)
    return { layer, identityDistance: distanceFrom(1), norm: distanceFrom(0), identityPart: part }
  })
  return { transport: stored.info, width: stored.width, layers }
}

export async function compareTransports(path: string, otherPath: string): Promise<LayerSimilarity[]> {
  const [own, other] = [await open(path), await open(otherPath)]
  const refuse = (cause: string) =>
    new InputError(`${path} and ${otherPath} ${cause}. Choose two transports of one model.`)
  const [ownModel, otherModel] = [own.info.model, other.info.model]
  if (ownModel && otherModel && ownModel.fingerprint !== otherModel.fingerprint)
    throw refuse(`were fitted on different models (${modelName(ownModel)}; ${modelName(otherModel)})`)
  if (own.width !== other.width) throw refuse(`have the widths ${own.width} and ${other.width}`)
  const layers = own.info.layers.filter((layer) => other.maps.has(layer))
  if (layers.length === 0) throw refuse('share no layer')

  return layers.map((layer) => {
    const [a, b] = [split(own, layer), split(other, layer)]
    const rests = dot(a.rest, b.rest) / own.width
    const [aa, ab, bb] = [a.part ** 2 + a.square, a.part * b.part + rests, b.part ** 2 + b.square]
    return {
      layer,
      cosine: ratio(ab, Math.sqrt(aa * bb)),
      cosineWithoutIdentity: ratio(rests, Math.sqrt(a.square * b.square)),
      relativeDifference: ratio(2 * Math.sqrt(Math.max(0, aa - 2 * ab + bb)), Math.sqrt(aa + 2 * ab + bb)),
    }
  })
}

/** Largest first. */
export async function layerSingularValues(path: string, layer: number, work: Work): Promise<number[]> {
  const stored = await open(path)
  const { hash, layers } = stored.info
  if (!layers.includes(layer))
    throw new InputError(`${path} has no layer ${layer}. Choose one of ${layers.join(', ')}.`)
  const key = `${hash} ${layer}`
  const values = spectra.get(key) ?? (await singularValues(wholeMatrix(stored, layer), stored.width, work.signal))
  spectra.set(key, values)
  return values
}
