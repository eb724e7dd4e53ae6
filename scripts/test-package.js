// Package the app for this machine, unpacked, and run the study's journey in it. The package is then deleted, since
// the Electron inside it may be the stand-in from conda-forge, which is never shipped.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { build } from 'electron-builder'
import { buildIfStale } from '../bin/runtime/build.js'
import { runChild } from '../bin/runtime/child.js'
import { condaElectron, condaLibraries } from '../bin/runtime/conda-forge.js'
import { findElectron } from '../bin/runtime/electron.js'
import { packageRoot } from '../bin/runtime/package.js'

/** @type {Record<string, string>} */
const executables = { linux: 'lensbench', darwin: 'Lensbench.app/Contents/MacOS/Lensbench', win32: 'Lensbench.exe' }

buildIfStale()
const standIn = findElectron() === condaElectron
const output = mkdtempSync(join(tmpdir(), 'lensbench-package-'))
try {
  const runtime = standIn ? { electronDist: dirname(condaElectron) } : {}
  await build({ dir: true, projectDir: packageRoot, config: { directories: { output }, ...runtime } })
  const unpacked = readdirSync(output).find((name) => /-unpacked$|^mac/.test(name)) ?? ''
  const journey = ['playwright', 'test', 'e2e/study.spec.ts', '--project', 'tiny']
  process.exitCode = await runChild(process.execPath, [join(packageRoot, 'scripts/run.js'), ...journey], {
    ...process.env,
    LENSBENCH_PACKAGED: join(output, unpacked, executables[process.platform] ?? ''),
    ...(standIn && { LD_LIBRARY_PATH: condaLibraries }),
  })
} finally {
  rmSync(output, { recursive: true, force: true })
}
