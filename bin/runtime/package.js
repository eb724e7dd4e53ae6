import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const packageRoot = fileURLToPath(new URL('../..', import.meta.url))

/** @param {string} name */
export function dependencyFolder(name) {
  return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`))
}

/**
 * The script behind a dependency's command of the same name.
 * @param {string} name
 * @returns {string}
 */
export function dependencyCommand(name) {
  const folder = dependencyFolder(name)
  return join(folder, JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).bin[name])
}
