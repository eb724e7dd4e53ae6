import { stat } from 'node:fs/promises'
import type { z } from 'zod'
import { InputError } from '@shared/failure'
import { parseJson } from '../../files/json'
import { readText } from '../../files/text-file'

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

export function parseJsonWith<Schema extends z.ZodType>(text: string, schema: Schema, place: string): z.output<Schema> {
  const { value, fault } = parseJson(text)
  if (fault) throw new InputError(`${place} is not valid JSON (${fault}). Correct it, or get a new copy.`)
  return parseWith(value, schema, place)
}

export async function readJson<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
  return parseJsonWith(await readText(path), schema, path)
}

/** Changes whenever the file is written, replaced, created or removed. */
export function fileStamp(path: string): Promise<string> {
  return stat(path, { bigint: true }).then(
    ({ size, mtimeNs, ctimeNs, ino }) => [size, mtimeNs, ctimeNs, ino].join(' '),
    () => 'absent',
  )
}
