import type { Circuit } from '@shared/circuits'
import type { PromptSet } from '@shared/prompts'
import type { Run } from '@shared/runs'
import { deviceTitles, fieldTitle } from '../../text/names'
import { counted } from '../../text/numbers'
import { shortHash } from '../../text/settings'

/** What is shown, and what is compared: two sets of one name may hold different rows. */
export type Fact = { text: string; content: string }

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(', ') || 'none'
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (typeof value !== 'object' || value === null) return String(value ?? 'default')
  if ('rows' in value) return `${(value as PromptSet).name} (${counted((value as PromptSet).rows.length, 'row')})`
  return 'name' in value ? (value as Circuit).name : JSON.stringify(value)
}

/** All that went into a run, by name. */
export function factsOf({ request, result, version }: Run): Map<string, Fact> {
  const transports =
    'transports' in request ? request.transports.map((path) => shortHash(path.split(/[\\/]/).at(-1)!)) : undefined
  const values = {
    ...request,
    fingerprint: shortHash(result.model.fingerprint),
    device: deviceTitles[result.device],
    version,
    transports,
    out: undefined,
  }
  return new Map(
    Object.entries(values)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [fieldTitle(name), { text: textOf(value), content: JSON.stringify(value) }]),
  )
}
