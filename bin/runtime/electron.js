import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { condaElectron, installFromCondaForge } from './conda-forge.js'
import { dependencyFolder } from './package.js'

/** @returns {string} Electron's executable, fetched if this is its first use */
export function findElectron() {
  const folder = dependencyFolder('electron')
  const fromPackage = () => createRequire(import.meta.url)('electron')
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH || existsSync(join(folder, 'path.txt'))) return fromPackage()
  if (existsSync(condaElectron)) return condaElectron

  console.error('Downloading Electron…')
  if (spawnSync(process.execPath, [join(folder, 'install.js')]).status === 0) return fromPackage()
  installFromCondaForge(
    'Electron could not be downloaded. Check the network, or name an unpacked Electron in ELECTRON_OVERRIDE_DIST_PATH.',
  )
  return condaElectron
}
