import { runChild } from './child.js'
import { hasDisplay, withDisplay } from './display.js'
import { findElectron } from './electron.js'
import { packageRoot } from './package.js'
import { SetupError } from './setup-error.js'

/**
 * Start the Electron app and wait for it. `hidden` work shows no window, so a virtual display will do.
 * @param {string[]} args
 * @returns {Promise<number>} its exit code
 */
export function openDesktop(args, { hidden = false } = {}) {
  if (!hidden && !hasDisplay) {
    throw new SetupError('There is no display to open the window on. Set DISPLAY, or see `lensbench --help`.')
  }
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  return withDisplay((env) =>
    runChild(findElectron(), [packageRoot, ...flags, ...args], { ...env, ELECTRON_RUN_AS_NODE: undefined }),
  )
}
