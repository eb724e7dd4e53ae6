import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { InputError } from '@shared/failure'

export const isDirectory = (path: string) => existsSync(path) && statSync(path).isDirectory()

/** The absolute path of `--out`. A place that cannot take a file is refused now, rather than after the work. */
export function outputPath(out: string, cwd: string): string {
  const path = resolve(cwd, out)
  const folder = dirname(path)
  if (isDirectory(path)) throw new InputError(`--out ${path} is a folder. Give the name of a file.`)
  if (!isDirectory(folder)) throw new InputError(`--out: there is no folder ${folder}. Create it, or choose another.`)
  try {
    accessSync(folder, constants.W_OK)
  } catch {
    throw new InputError(`--out: ${folder} cannot be written to. Change its permissions, or choose another folder.`)
  }
  return path
}
