import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll } from 'vitest'
import { runCommandLine } from '../../src/main/cli/program'
import { Engine } from '../../src/main/workbench/engine'

export const launcher = join(import.meta.dirname, '../../bin/lensbench.js')

/** Command lines run in this process, all on one engine, which is much quicker than a process for each. */
export function useCommandLine() {
  const engine = new Engine()
  afterAll(() => engine.stop())

  return async (cwd, args, host = {}) => {
    const output = { stdout: '', stderr: '' }
    const code = await runCommandLine(args, {
      engine,
      cwd,
      signal: new AbortController().signal,
      stdout: { write: (text) => (output.stdout += text) },
      stderr: { write: (text) => (output.stderr += text) },
      openDesktop: () => Promise.reject(new Error('This test has no desktop.')),
      ...host,
    })
    return { code, ...output }
  }
}

/** A command line as a user runs it: a process of its own. */
export async function launch(cwd, args, env = {}) {
  const child = spawn(process.execPath, [launcher, ...args], { cwd, env: { ...process.env, ...env } })
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { code, stdout, stderr }
}
