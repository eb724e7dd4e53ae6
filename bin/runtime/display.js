import { spawn, spawnSync } from 'node:child_process'
import { condaXvfb, installFromCondaForge } from './conda-forge.js'
import { SetupError } from './setup-error.js'

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

function findXvfb() {
  if (!spawnSync('Xvfb', ['-help']).error) return 'Xvfb'
  installFromCondaForge('Electron needs a display, and there is none. Set DISPLAY, or install Xvfb.')
  return condaXvfb
}

/**
 * Electron needs a display even to print, so start a virtual one where there is no other.
 * @template T
 * @param {(env: NodeJS.ProcessEnv) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withDisplay(use) {
  if (hasDisplay) return use(process.env)
  const server = spawn(findXvfb(), ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  try {
    const number = await new Promise((resolve, reject) => {
      server.stdout.once('data', (data) => resolve(Number.parseInt(data)))
      server.once('exit', () => reject(new SetupError('Xvfb did not start. Set DISPLAY to a working display.')))
    })
    return await use({ ...process.env, DISPLAY: `:${number}` })
  } finally {
    server.kill()
  }
}
