// What a transport file says of itself, as JSON under its metadata key `lensbench`.
import { z } from 'zod'
import type { TransportFit, TransportInfo, TransportOrigin } from '@shared/transports'
import { parseJsonWith } from '../model/files'

const formatVersion = 1

export type About = Pick<TransportInfo, 'model' | 'fit' | 'origin'>

const count = z.int().nonnegative()

export const curveSchema = z.array(z.object({ step: count, kl: z.array(z.number()) }))

const fitSchema: z.ZodType<TransportFit> = z.object({
  corpus: z.object({ name: z.string(), hash: z.string() }),
  sequences: count,
  skipped: count,
  tokens: count,
  skipFirst: count,
  bos: z.boolean(),
  halves: z.array(z.object({ layer: count, cosine: z.number(), relativeDifference: z.number() })).nullable(),
  shard: z.object({ index: count, count, whole: z.object({ sequences: count, hash: z.string() }) }).optional(),
  training: z
    .object({
      epochs: count,
      learningRate: z.number(),
      seed: z.int(),
      heldOut: z.object({ sequences: count, positions: count }),
      curve: curveSchema,
      layers: z.array(z.object({ layer: count, logitKl: z.number(), tunedKl: z.number() })),
    })
    .optional(),
})

const originSchema: z.ZodType<TransportOrigin> = z.object({
  format: z.enum(['jacobian-lens', 'tuned-lens']),
  name: z.string(),
  sequences: count.nullable(),
  model: z.string().nullable(),
  blocks: count.nullable(),
})

const metadataSchema = z.object({
  version: z.literal(formatVersion, 'it was written by a newer Lensbench; update this one'),
  model: z.object({ source: z.string(), fingerprint: z.string() }).nullable(),
  fit: fitSchema.nullable(),
  origin: originSchema.optional(),
})

export function toMetadata({ model, fit, origin }: About): Record<string, string> {
  const identity = model && { source: model.source, fingerprint: model.fingerprint }
  return { lensbench: JSON.stringify({ version: formatVersion, model: identity, fit, origin }) }
}

export function fromMetadata(metadata: Record<string, string>, path: string): About {
  if (metadata.lensbench === undefined) return { model: null, fit: null }
  const { model, fit, origin } = parseJsonWith(metadata.lensbench, metadataSchema, `The metadata of ${path}`)
  return { model, fit, ...(origin && { origin }) }
}
