// The command that repeats a run, from inside its project's folder. It spells the request out where options can say all
// of it. Where they cannot, as for prompts from a file that may since have changed, it is `rerun`.
import { isDeepStrictEqual } from 'node:util'
import type { Circuit } from '@shared/circuits'
import { taskNames, type PromptSet } from '@shared/prompts'
import { fieldsOf, optionName } from '@shared/request-settings'
import type { RequestOf } from '@shared/requests'
import type { Run } from '@shared/runs'
import { builtInPromptSets, readBuiltInPrompts } from '../../prompts/built-in-sets'
import { relativeIfInside } from '../../store/request-paths'
import { publishedCircuits } from '../published-circuits'

/** Null where no option says it. */
type Words = string[] | null

function option(name: string, ...values: (string | number)[]): string[] {
  const texts = values.map(String)
  return texts.some((text) => text.startsWith('-')) ? texts.map((text) => `--${name}=${text}`) : [`--${name}`, ...texts]
}

function promptWords({ name, origin, rows, exact }: PromptSet, seed: number): Words {
  if (origin.kind === 'task') {
    if (origin.definition || origin.seed !== seed || !taskNames.some((task) => task === origin.task)) return null
    return [
      '--tasks',
      origin.task,
      ...option('count', origin.count),
      ...(origin.split ? ['--split', origin.split] : []),
    ]
  }
  const isBuiltIn = builtInPromptSets.some((set) => set.name === name)
  return isBuiltIn && !exact && isDeepStrictEqual(rows, readBuiltInPrompts(name).rows) ? ['--prompts', name] : null
}

function circuitWords(circuits: Circuit[]): Words {
  const published = circuits.every((own) => publishedCircuits.some((other) => isDeepStrictEqual(own, other)))
  return published ? option('circuit', ...circuits.map(({ name }) => name)) : null
}

/** A token's id has no spelling on the command line. */
const textWords = (name: string, values: unknown[]): Words =>
  values.every((value) => typeof value === 'string') ? option(name, ...values) : null

function spellings({ id, request, result }: Run, folder: string): Record<string, (value: never) => Words> {
  const { source, commit } = result.model
  return {
    kind: () => [],
    model: () => (commit ? ['--model', source.split('@')[0]!, '--revision', commit] : ['--model', source]),
    prompts: (set: PromptSet) => promptWords(set, request.seed),
    input: (input: string | PromptSet) =>
      typeof input === 'string' ? option('prompt', input) : promptWords(input, request.seed),
    transports: (paths: string[]) => option('transport', ...paths.map((path) => relativeIfInside(folder, path))),
    circuits: circuitWords,
    circuit: (circuit: Circuit) => circuitWords([circuit]),
    track: (probes: unknown[]) => textWords('track', probes),
    token: (token: unknown) => textWords('token', [token]),
    swapWith: (token: unknown) => textWords('swap-with', [token]),
    layers: (band: number[]) => option('layers', band.join('-')),
    strengths: (strengths: number[]) => (strengths.length > 0 ? option('strengths', strengths.join()) : null),
    corpus: ({ path, texts }: RequestOf<'fit'>['corpus']) => (path === null ? option('sequences', texts.length) : null),
    shard: ({ index, count }: { index: number; count: number }) => option('shard', `${index}/${count}`),
    out: () => option('out', `run-${id}.safetensors`),
    // These change where the work starts, or what is flagged, and no figure.
    extend: () => [],
    follows: () => [],
    transport: () => [],
    heldOut: () => null,
    randomOf: () => null,
  }
}

function commandWords(run: Run, folder: string): string[] {
  const { request } = run
  const special = spellings(run, folder)
  const words = Object.entries(fieldsOf(request.kind)).map(([field, schema]): Words => {
    const value = (request as Record<string, unknown>)[field]
    if (value === undefined || isDeepStrictEqual(value, schema.safeParse(undefined).data)) return []
    if (special[field]) return special[field](value as never)
    if (typeof value === 'boolean') return [`--${value ? '' : 'no-'}${optionName(field)}`]
    return option(optionName(field), ...([value].flat() as (string | number)[]))
  })
  if (words.includes(null)) return ['rerun', String(run.id), '--project', '.']
  return [request.kind, ...(request.kind === 'fit' ? [request.transport] : []), ...words.flatMap((own) => own!)]
}

/** For a POSIX shell. What cannot be seen is written as bytes, so that it survives being copied from a page. */
function shellWord(word: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word)) return word
  const unseen = /(?! )[\p{C}\p{Z}]/gu
  if (!word.match(unseen)) return `'${word.replaceAll("'", `'\\''`)}'`
  const bytes = (text: string) =>
    [...Buffer.from(text)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')
  return `$'${word.replace(/['\\]/g, '\\$&').replace(unseen, (one) => (one === '\n' ? '\\n' : bytes(one)))}'`
}

/** @param width where to go on in a new line. A page that wrapped the command itself would break it for copying. */
export function commandLine(run: Run, folder: string, width = Infinity): string {
  const lines = ['lensbench']
  for (const word of commandWords(run, folder).map(shellWord)) {
    if (lines.at(-1)!.length + word.length < width) lines.push(`${lines.pop()} ${word}`)
    else lines.push(`  ${word}`)
  }
  return lines.join(' \\\n')
}
