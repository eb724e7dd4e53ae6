import { runChild } from './child.js'
import { findElectron } from './electron.js'

/** better-sqlite3 crashes Node 20. */
export const supportsNativeModules = Number.parseInt(process.versions.node) >= 22

/**
 * Run a script on the Node inside Electron, which is current whatever the user has installed.
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
export function runOnElectronNode(args, env = process.env) {
  return runChild(findElectron(), args, { ...env, ELECTRON_RUN_AS_NODE: '1' })
}
