import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'

export const idleWork = { signal: new AbortController().signal, report() {} }

export function editConfig(folder: string, changes: object): void {
  const path = join(folder, 'config.json')
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...changes }))
}

/** The message of the input error that the promise must end in. */
export async function refusalOf(promise: Promise<unknown>): Promise<string> {
  const error = await promise.then(
    () => expect.unreachable('It was accepted.'),
    (caught) => caught,
  )
  expect(error.name, error.stack).toBe('InputError')
  return error.message
}
