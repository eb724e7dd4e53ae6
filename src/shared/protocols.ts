// A protocol is all that decides a comparison's result. It can be saved, named by its hash, and run again.
import { z } from 'zod'
import { commonRequestSchema } from './kinds/common'
import { promptSetSchema, type PromptSet } from './prompts'
import { randomFamilies, type RandomFamily } from './transports'

export const randomFamilySchema = z.enum(Object.keys(randomFamilies) as RandomFamily[]).default('spectrum')
/** The first and the last layer. */
export const bandSchema = z.tuple([z.int().nonnegative(), z.int().nonnegative()])

/** How the ranks in a prompt's cells become its one rank. */
export const searchRules = {
  best: 'best rank',
  'mean-log': 'mean log rank',
  'one-layer': 'best rank at one layer',
} as const
export type SearchRule = keyof typeof searchRules

export const protocolSettingsSchema = commonRequestSchema.pick({ bos: true, seed: true }).extend({
  /** Null is every layer that all lanes have. */
  layers: bandSchema.nullable().default(null),
  /** A list holds labels from the rows' `positions`. */
  positions: z.union([z.enum(['last', 'all']), z.array(z.string()).min(1)]).default('last'),
  search: z.enum(Object.keys(searchRules) as SearchRule[]).default('best'),
  /** The layer of the band that `one-layer` reads. A band of one layer needs none. */
  searchLayer: z.int().nonnegative().nullable().default(null),
  summary: z.enum(['mean', 'median']).default('mean'),
  random: randomFamilySchema,
  draws: z.int().min(1).max(1000).default(20),
  /** In bits. */
  margin: z.number().positive().default(0.5),
})
export type ProtocolSettings = z.infer<typeof protocolSettingsSchema>

/** Strict, so that a misspelt setting in a file is refused, not replaced by its default. */
export const protocolSchema = z.strictObject({
  version: z.literal(1, 'This Lensbench reads version 1'),
  model: z.object({ source: z.string(), fingerprint: z.string() }),
  /** `path` says where the file was, from the protocol's own file. */
  transports: z.array(z.object({ kind: z.string(), hash: z.string(), path: z.string().optional() })).min(1),
  ...protocolSettingsSchema.shape,
  prompts: promptSetSchema,
})
export type Protocol = z.infer<typeof protocolSchema>

export interface Standing {
  prespecified: boolean
  /** When the project first saved this protocol, in ISO 8601. Null if it had not. */
  savedAt: string | null
  /** Why it is prespecified or exploratory, in one sentence. */
  reason: string
}

export const unrecorded: Standing = {
  prespecified: false,
  savedAt: null,
  reason: 'It was not saved in a project before the run.',
}

/** @param request a comparison's request, or another protocol that is to run on this model */
export function protocolOf(
  request: ProtocolSettings & { prompts: PromptSet },
  model: Protocol['model'],
  transports: Protocol['transports'],
): Protocol {
  const settings = protocolSettingsSchema.parse(request)
  return protocolSchema.parse({ version: 1, model, transports, ...settings, prompts: request.prompts })
}

const withSortedKeys = (_: string, value: unknown) =>
  value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

/** SHA-256 of what decides the result. Names and paths are left out, so moving a file changes nothing. */
export async function protocolHash({ model, transports, prompts, ...settings }: Protocol): Promise<string> {
  const content = {
    ...settings,
    model: model.fingerprint,
    transports: transports.map(({ hash }) => hash),
    exact: prompts.exact,
    rows: prompts.rows,
  }
  const bytes = new TextEncoder().encode(JSON.stringify(content, withSortedKeys))
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

export const placesText = (positions: 'last' | 'all' | readonly (string | number)[]): string =>
  typeof positions === 'string' ? { last: 'the last position', all: 'every position' }[positions] : positions.join(', ')

/** Such as "best rank over layers 3–8, at the last position". Null is all the layers. */
export function searchText(
  { search, searchLayer, positions }: ProtocolSettings,
  layers: readonly number[] | null,
): string {
  const [first, last] = searchLayer === null ? [layers?.[0], layers?.at(-1)] : [searchLayer, searchLayer]
  const band =
    first === undefined ? 'over all layers' : first === last ? `at layer ${first}` : `over layers ${first}–${last}`
  return `${searchRules[search === 'one-layer' ? 'best' : search]} ${band}, at ${placesText(positions)}`
}

/** `3-8`, or one layer. Null for anything else. */
export function parseBand(text: string): [number, number] | null {
  const [, first, last = first] = /^(\d{1,6})(?:[-–](\d{1,6}))?$/.exec(text) ?? []
  return first && Number(first) <= Number(last) ? [Number(first), Number(last)] : null
}

/** `last` and `all` stand alone. Any other words are labels. */
export function parsePositions(words: readonly string[] = []): ProtocolSettings['positions'] {
  const [first = 'last'] = words
  return words.length <= 1 && (first === 'last' || first === 'all') ? first : [...words]
}
