import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { LRUCache } from 'lru-cache'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import { settledSequences, type JacobianFit } from '@shared/transports'
import { fileStamp, parseJson } from '../model/files'
import { openSafetensors, readFloats, writeSafetensors, type StoredTensor } from '../model/safetensors'
import { sameShape, type Shape } from '../tensor/shape'
import { constant } from '../tensor/tensor'
import type { LayerMap, Transport } from './transport'

const formatVersion = 1

const fitSchema: z.ZodType<JacobianFit> = z.object({
  corpus: z.object({ name: z.string(), hash: z.string() }),
  sequences: z.int(),
  skipped: z.int(),
  tokens: z.int(),
  skipFirst: z.int(),
  bos: z.boolean(),
  halves: z.array(z.object({ layer: z.int(), cosine: z.number(), relativeDifference: z.number() })).nullable(),
})
const metadataSchema = z.object({
  version: z.literal(formatVersion, 'it was written by a newer Lensbench; update this one'),
  model: z.object({ source: z.string(), fingerprint: z.string() }),
  fit: fitSchema,
})

export function writeJacobian(
  path: string,
  matrices: Float32Array[],
  model: ModelInfo,
  fit: JacobianFit,
): Promise<void> {
  const { source, fingerprint, width } = model
  const tensors = matrices.map((data, layer) => [`J.${layer}`, { shape: [width, width], data }] as const)
  const metadata: z.infer<typeof metadataSchema> = { version: formatVersion, model: { source, fingerprint }, fit }
  return writeSafetensors(path, Object.fromEntries(tensors), { lensbench: JSON.stringify(metadata) })
}

async function readMaps(path: string, tensors: Map<string, StoredTensor>, { width, layers }: ModelInfo) {
  const kind = [...tensors.keys()].some((name) => name.startsWith('J.')) ? ('jacobian' as const) : ('tuned' as const)
  const names = kind === 'jacobian' ? /^J\.(0|[1-9]\d*)$/ : /^[Ab]\.(0|[1-9]\d*)$/
  const stranger = [...tensors.keys()].find((name) => !names.test(name))
  if (stranger !== undefined || tensors.size === 0) {
    throw new InputError(
      `${path} is not a finished transport: it holds ${stranger ?? 'no tensor'}, not J.<layer>, or A.<layer> and ` +
        'b.<layer>. Give the file that a fit wrote when it finished.',
    )
  }
  const read = async (name: string, shape: Shape) => {
    const stored = tensors.get(name)
    if (!stored || !sameShape(stored.shape, shape) || Number(name.slice(2)) > layers - 2) {
      throw new InputError(
        `${path} has ${stored ? `${name} of shape [${stored.shape.join(', ')}]` : `no ${name}`}, but this model takes ` +
          `[${shape.join(', ')}] at layers 0–${layers - 2}. Use a transport that was made for this model.`,
      )
    }
    const data = await readFloats(stored)
    if (!data.every(Number.isFinite))
      throw new InputError(`${path}: ${name} holds NaN or infinity. Fit or export it again.`)
    return constant(data, shape)
  }

  const maps = new Map<number, LayerMap>()
  for (const layer of [...new Set([...tensors.keys()].map((name) => Number(name.slice(2))))].sort((a, b) => a - b)) {
    const matrix = await read(`${kind === 'jacobian' ? 'J' : 'A'}.${layer}`, [width, width])
    if (kind === 'tuned') for (let index = 0; index < width; index++) matrix.data[index * (width + 1)]! += 1
    maps.set(layer, { matrix, bias: kind === 'tuned' ? await read(`b.${layer}`, [width]) : undefined })
  }
  return { kind, maps }
}

async function load(path: string, model: ModelInfo): Promise<Transport> {
  const { metadata, tensors } = await openSafetensors(path)
  const about =
    metadata.lensbench === undefined ? null : parseJson(metadata.lensbench, metadataSchema, `The metadata of ${path}`)
  if (about && about.model.fingerprint !== model.fingerprint) {
    throw new InputError(
      `${path} was fitted on another model (${about.model.source}, fingerprint ${about.model.fingerprint.slice(0, 12)}), ` +
        `not on ${model.source} (${model.fingerprint.slice(0, 12)}). Choose that model, or fit a transport on this one.`,
    )
  }
  const hash = createHash('sha256')
  const [{ kind, maps }] = await Promise.all([readMaps(path, tensors, model), pipeline(createReadStream(path), hash)])
  const info = {
    kind,
    hash: hash.digest('hex'),
    layers: [...maps.keys()],
    model: about?.model ?? null,
    fit: about?.fit ?? null,
    preliminary: about !== null && about.fit.sequences < settledSequences,
  }
  return { info, maps }
}

/** The lens reads the same files again with each key that is typed. */
const recent = new LRUCache<string, Transport>({ max: 2 })

export async function readTransport(path: string, model: ModelInfo): Promise<Transport> {
  const key = JSON.stringify([path, await fileStamp(path), model.fingerprint])
  const transport = recent.get(key) ?? (await load(path, model))
  recent.set(key, transport)
  return transport
}

export function readTransports(paths: readonly string[], model: ModelInfo): Promise<Transport[]> {
  return Promise.all(paths.map((path) => readTransport(path, model)))
}
