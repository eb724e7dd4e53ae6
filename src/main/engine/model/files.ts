import { readFile, stat } from 'node:fs/promises'
import type { z } from 'zod'
import { InputError } from '@shared/failure'

/** Turns the system's refusal to read a user's file into an input error. Passes any other error on. */
export function unreadable(path: string, error: unknown): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error
  return new InputError(`Cannot read ${path} (${error.message.split(',')[0]}). Check the path and its permissions.`)
}

export function parseWith<Schema extends z.ZodType>(value: unknown, schema: Schema, place: string): z.output<Schema> {
  const parsed = schema.safeParse(value, { reportInput: true })
  if (parsed.success) return parsed.data
  const { path, input, message } = parsed.error.issues[0]!
  const found = input === undefined ? 'missing' : JSON.stringify(input).slice(0, 80)
  throw new InputError(`${place}: ${path.join('.') || 'the content'} is ${found}. ${message}.`)
}

export function parseJson<Schema extends z.ZodType>(text: string, schema: Schema, place: string): z.output<Schema> {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (error) {
    throw new InputError(`${place} is not valid JSON (${(error as Error).message}). Correct it, or get a new copy.`)
  }
  return parseWith(value, schema, place)
}

export async function readJson<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
  const text = await readFile(path, 'utf8').catch((error) => Promise.reject(unreadable(path, error)))
  // Some Windows editors put a byte order mark before a config that they save.
  return parseJson(text.replace(/^\ufeff/, ''), schema, path)
}

/** Changes whenever the file is written, replaced, created or removed. */
export function fileStamp(path: string): Promise<string> {
  return stat(path, { bigint: true }).then(
    ({ size, mtimeNs, ctimeNs, ino }) => [size, mtimeNs, ctimeNs, ino].join(' '),
    () => 'absent',
  )
}
