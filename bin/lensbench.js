#!/usr/bin/env node
import { fileURLToPath } from 'node:url'
import { buildIfStale } from './runtime/build.js'
import { openDesktop } from './runtime/desktop.js'
import { runOnElectronNode, supportsNativeModules } from './runtime/node.js'
import { SetupError } from './runtime/setup-error.js'

const args = process.argv.slice(2)
try {
  buildIfStale()
  if (args.length === 0) {
    process.exitCode = await openDesktop([])
  } else if (supportsNativeModules) {
    const cli = await import(new URL('../out/main/cli.js', import.meta.url).href)
    process.exitCode = await cli.main(args, { openDesktop })
  } else {
    process.exitCode = await runOnElectronNode([fileURLToPath(import.meta.url), ...args])
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error
  console.error(`lensbench: ${error.message}`)
  process.exitCode = 1
}
