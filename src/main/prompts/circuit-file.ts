import { parse } from 'node:path'
import { circuitSchema, type Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { z } from 'zod'
import { isObject, parseJson } from './json'
import { quote } from './row-faults'
import { readText } from './text-file'

const example = '{"keepMlps": true, "nodes": ["a9.h9@end", "a5.h5", "m0"]}'
const mostListed = 10

function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(circuitSchema.shape).map(quote).join(', ')
    return `${issue.keys.map(quote).join(', ')}: not a key of a circuit. Use only ${known}.`
  }
  const [key, index] = issue.path
  if (typeof index === 'number') return `Node ${index + 1} is ${quote(issue.input)}: ${issue.message}.`
  return `${quote(key)}: ${issue.message}. Write a circuit as ${example}.`
}

export async function readCircuitFile(path: string): Promise<Circuit> {
  const { value, fault } = parseJson(await readText(path))
  if (!isObject(value)) {
    const cause = fault ? `is not valid JSON (${fault})` : 'does not hold an object'
    throw new InputError(`${path} ${cause}. Write a circuit as ${example}.`)
  }
  if ('edges' in value || (Array.isArray(value.nodes) && value.nodes.some((node) => String(node).includes('->')))) {
    throw new InputError(
      `${path} has edges, and edge circuits cannot be scored yet. List heads and MLPs, as in ${example}.`,
    )
  }

  // Strict, because a misspelt `keepMlps` would quietly give another circuit's score.
  const parsed = circuitSchema.strict().safeParse({ name: parse(path).name, ...value }, { reportInput: true })
  if (parsed.success) return parsed.data
  const faults = parsed.error.issues.slice(0, mostListed).map((issue) => `  ${explain(issue)}`)
  throw new InputError([`${path} is not a valid circuit:`, ...faults].join('\n'))
}
