// A request holds everything that a run needs, so a stored one can be run again. Defaults live here and nowhere else.
import { z } from 'zod'
import { ablations, circuitSchema, metrics, patchSites } from './circuits'
import { deviceChoiceSchema } from './devices'
import { promptSetSchema } from './prompts'
import { randomFamilies, type RandomFamily } from './transports'

const common = z.object({
  /** A hub id, `id@revision`, or an absolute folder. */
  model: z.string().min(1),
  device: deviceChoiceSchema.default('auto'),
  bos: z.boolean().default(true),
  seed: z.int().default(0),
})
const randomFamily = z.enum(Object.keys(randomFamilies) as RandomFamily[]).default('spectrum')
/** Absolute paths of transport files. */
const transports = z.array(z.string())

export const lensRequestSchema = common.extend({
  kind: z.literal('lens'),
  prompt: z.string(),
  transports: transports.default([]),
  random: randomFamily,
  top: z.int().min(1).max(100).default(5),
  track: z.array(z.string()).default([]),
})

export const fitRequestSchema = common.extend({
  kind: z.literal('fit'),
  transport: z.literal('jacobian'),
  /** `texts` are the sequences to fit on, all of them. `path` is null for the built-in corpus. */
  corpus: z.object({ name: z.string(), path: z.string().nullable(), texts: z.array(z.string()) }),
  tokens: z.int().min(2).default(128),
  skipFirst: z.int().nonnegative().default(16),
  checkpointSeconds: z.number().nonnegative().default(30),
  /** Absolute path of the file to write. */
  out: z.string(),
})

export const compareRequestSchema = common.extend({
  kind: z.literal('compare'),
  prompts: promptSetSchema,
  transports: transports.min(1),
  /** The first and last layer of the band. Null is every layer that all lanes have. */
  layers: z.tuple([z.int().nonnegative(), z.int().nonnegative()]).nullable().default(null),
  random: randomFamily,
  draws: z.int().min(1).max(1000).default(20),
  /** In bits. */
  margin: z.number().positive().default(0.5),
})

export const patchRequestSchema = common.extend({
  kind: z.literal('patch'),
  prompts: promptSetSchema,
  sites: z.enum(patchSites).default('heads'),
  metric: z.enum(metrics).default('logit-diff'),
})

export const recoverRequestSchema = common.extend({
  kind: z.literal('recover'),
  prompts: promptSetSchema,
  circuits: z.array(circuitSchema).min(1),
  ablation: z.enum(ablations).default('resample'),
  /** Random circuits drawn to match each listed one. */
  randomCircuits: z.int().min(1).max(100).default(2),
})

export const runRequestSchema = z.discriminatedUnion('kind', [
  lensRequestSchema,
  fitRequestSchema,
  compareRequestSchema,
  patchRequestSchema,
  recoverRequestSchema,
])

export type RunRequest = z.infer<typeof runRequestSchema>
export type RunKind = RunRequest['kind']
export type RequestOf<Kind extends RunKind> = Extract<RunRequest, { kind: Kind }>
