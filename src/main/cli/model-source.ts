import { isAbsolute, resolve } from 'node:path'
import { InputError } from '@shared/failure'
import { isDirectory } from './paths'

/** What `--model` and `--revision` name: a folder if one is there, or else a hub id. */
export function modelSource({ model, revision }: { model: string; revision?: string }, cwd: string): string {
  if (model === '') throw new InputError('--model is empty. Give a Hugging Face id or a folder.')
  const path = resolve(cwd, model)
  // No hub id starts as these do, so the message for a missing one should speak of a folder.
  const isFolder = isAbsolute(model) || model.startsWith('.') || isDirectory(path)
  if (revision === undefined) return isFolder ? path : model
  if (isFolder) throw new InputError(`${model} is a folder, which has no revisions. Leave --revision out.`)
  if (model.includes('@')) throw new InputError(`${model} already names a revision. Leave --revision out.`)
  return `${model}@${revision}`
}
