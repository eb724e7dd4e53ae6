#!/usr/bin/env node
import { buildIfStale } from './runtime/build.js'
import { openDesktop } from './runtime/desktop.js'
import { SetupError } from './runtime/setup-error.js'

const args = process.argv.slice(2)
try {
  buildIfStale()
  if (args.length === 0) {
    process.exitCode = await openDesktop([])
  } else {
    const cli = await import(new URL('../out/main/cli.js', import.meta.url).href)
    process.exitCode = await cli.main(args, { openDesktop })
  }
} catch (error) {
  if (!(error instanceof SetupError)) throw error
  console.error(`lensbench: ${error.message}`)
  process.exitCode = 1
}
