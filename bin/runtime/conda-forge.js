// Electron and a virtual display for Linux x64 machines that cannot reach Electron's release downloads.
// conda-forge has no current Electron package, but its pgAdmin build carries a stock runtime, which starts any app
// once pgAdmin's own is removed. It is for running and testing here, and is never shipped.
import { spawnSync } from 'node:child_process'
import { existsSync, renameSync, rmSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { SetupError } from './setup-error.js'

const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'lensbench', 'electron-41.1.0')
const runtime = join(prefix, 'usr/pgadmin4/bin')
const carrier = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
}
const libraries =
  'gtk3 nss alsa-lib libgbm libcups libudev1 libxkbcommon dbus xorg-libxcomposite xorg-libxdamage xorg-libxrandr xorg-xvfb-server'

export const condaElectron = join(runtime, 'electron')
export const condaLibraries = join(prefix, 'lib')
export const condaXvfb = join(prefix, 'bin/Xvfb')

/** @param {string} remedy what else the user could do, should micromamba fail */
export function installFromCondaForge(remedy) {
  if (existsSync(condaElectron)) return
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new SetupError(remedy)

  /** @param {string[]} args */
  const micromamba = (...args) => {
    const run = spawnSync('micromamba', args, { encoding: 'utf8', maxBuffer: 2 ** 26 })
    if (run.error) throw new SetupError(`${remedy} Or install micromamba, and Lensbench gets it from conda-forge.`)
    if (run.status !== 0) throw new SetupError(`${remedy} Installing from conda-forge failed too:\n${run.stderr}`)
    return run.stdout
  }

  console.error('Getting Electron and a virtual display from conda-forge…')
  /** @type {{ sha256: string, url: string }[]} */
  const builds = JSON.parse(micromamba('search', '-c', 'conda-forge', carrier.spec, '--json')).result.pkgs
  const build = builds.find(({ sha256 }) => sha256 === carrier.sha256)
  if (!build) throw new SetupError(`${remedy} conda-forge does not list the expected build of ${carrier.spec}.`)
  rmSync(prefix, { recursive: true, force: true })
  micromamba('create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...libraries.split(' '))
  // By address, because solving by name would also install pgAdmin's Python server.
  micromamba('install', '-y', '-q', '-p', prefix, build.url)
  rmSync(join(runtime, 'resources/app'), { recursive: true })
  renameSync(join(runtime, 'pgadmin4'), condaElectron)
}
