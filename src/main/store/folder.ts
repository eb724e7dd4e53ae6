import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InputError } from '@shared/failure'

export const databasePath = (folder: string) => join(folder, 'lensbench.sqlite')

export const holdsProject = (folder: string) => existsSync(databasePath(folder))

/** Refuse a place where a project could not be written, without making anything there. */
export function checkWritable(folder: string): void {
  let nearest = folder
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest)
  if (existsSync(nearest) && !statSync(nearest).isDirectory()) {
    throw new InputError(`${nearest} is a file, and a project is a folder. Choose a folder.`)
  }
  try {
    accessSync(nearest, constants.W_OK)
  } catch {
    throw new InputError(`${nearest} cannot be written to. Change its permissions, or choose another folder.`)
  }
}
