import { parse } from 'node:path'
import { circuitSchema, type Circuit, type OpenedCircuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { z } from 'zod'
import { writeWhole } from '../files/replace-file'
import { isObject, parseJson } from '../files/json'
import { fromMib, isMib } from './mib-circuit'
import { quote } from './row-faults'
import { readText } from '../files/text-file'

const example = '{"keepMlps": true, "nodes": ["a9.h9@end", "a5.h5", "m0"]}'
const edgeExample = '{"edges": ["input->m0", "m0->a8.h6<v>", "a8.h6->logits"]}'
const mostListed = 10

function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(circuitSchema.shape).map(quote).join(', ')
    return `${issue.keys.map(quote).join(', ')}: not a key of a circuit. Use only ${known}.`
  }
  const [key, index] = issue.path
  if (typeof index === 'number')
    return `${key === 'edges' ? 'Edge' : 'Node'} ${index + 1} is ${quote(issue.input)}: ${issue.message}.`
  return `${quote(key)}: ${issue.message}. Write a circuit as ${example}.`
}

/** Reads our own JSON and MIB's. */
export async function readCircuitFile(path: string): Promise<OpenedCircuit> {
  const { value, fault } = parseJson(await readText(path))
  if (!isObject(value)) {
    const cause = fault ? `is not valid JSON (${fault})` : 'does not hold an object'
    throw new InputError(`${path} ${cause}. Write a circuit as ${example}.`)
  }
  const given = isMib(value) ? fromMib(value, path) : value

  // Strict, because a misspelt `keepMlps` would quietly give another circuit's score.
  const parsed = circuitSchema.strict().safeParse({ name: parse(path).name, ...given }, { reportInput: true })
  if (!parsed.success) {
    const faults = parsed.error.issues.slice(0, mostListed).map((issue) => `  ${explain(issue)}`)
    throw new InputError([`${path} is not a valid circuit:`, ...faults].join('\n'))
  }
  const circuit = parsed.data
  if (circuit.edges ? circuit.nodes.length > 0 || circuit.keepMlps : !('nodes' in given)) {
    throw new InputError(
      `${path} must have either "nodes" or "edges". Write a circuit as ${example}, or as ${edgeExample}.`,
    )
  }
  return { circuit, unsigned: isMib(value) && circuit.scores !== undefined }
}

/** @param content a circuit, in our form or in MIB's */
export function writeCircuitFile(path: string, content: Circuit | object): void {
  writeWhole(path, `${JSON.stringify(content, null, 'cfg' in content ? 0 : 2)}\n`)
}
