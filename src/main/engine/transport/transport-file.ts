// A transport file, checked against a model and ready to carry its states.
import { LRUCache } from 'lru-cache'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import { fileStamp } from '../model/files'
import { constant } from '../tensor/tensor'
import { readStored, wholeMatrix, type StoredTransport } from './stored'
import type { LayerMap, Transport } from './transport'

export const modelName = ({ source, fingerprint }: Pick<ModelInfo, 'source' | 'fingerprint'>): string =>
  `${source}, fingerprint ${fingerprint.slice(0, 12)}`

function requireMatch(path: string, { info, width }: StoredTransport, model: ModelInfo): void {
  const { origin, layers, fit } = info
  const place = origin?.name ?? path
  if (info.model && info.model.fingerprint !== model.fingerprint) {
    throw new InputError(
      `${place} was fitted on another model (${modelName(info.model)}), not on this one (${modelName(model)}). ` +
        'Choose that model, or fit a transport on this one.',
    )
  }
  const remedy = 'Use a transport that was made for this model.'
  if (width !== model.width || layers.at(-1)! > model.layers - 2) {
    throw new InputError(
      `${place} has maps of shape [${width}, ${width}] up to layer ${layers.at(-1)}, but this model takes ` +
        `[${model.width}, ${model.width}] at layers 0–${model.layers - 2}. ${remedy}`,
    )
  }
  if (origin?.blocks && origin.blocks !== model.layers) {
    throw new InputError(
      `${place} carries states to the end of ${origin.blocks} blocks, but this model has ${model.layers}. ${remedy}`,
    )
  }
  if (fit?.sequences === 0) throw new InputError(`${place} holds no sequence yet. Merge it with the other shards.`)
}

async function load(path: string, model: ModelInfo): Promise<Transport> {
  const stored = await readStored(path)
  requireMatch(path, stored, model)
  const { info, width } = stored
  const maps = new Map<number, LayerMap>()
  for (const [layer, { bias }] of stored.maps) {
    const matrix = constant(wholeMatrix(stored, layer), [width, width])
    maps.set(layer, { matrix, bias: bias && constant(bias, [width]) })
  }
  return { info, maps }
}

/** The lens reads the same files again with each key that is typed. */
const recent = new LRUCache<string, Transport>({ max: 3 })

export async function readTransport(path: string, model: ModelInfo): Promise<Transport> {
  const key = JSON.stringify([path, await fileStamp(path), model.fingerprint])
  const transport = recent.get(key) ?? (await load(path, model))
  recent.set(key, transport)
  return transport
}

export function readTransports(paths: readonly string[], model: ModelInfo): Promise<Transport[]> {
  return Promise.all(paths.map((path) => readTransport(path, model)))
}
