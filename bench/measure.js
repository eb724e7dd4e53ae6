import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { SetupError } from '../bin/runtime/setup-error.js'

const sampleMilliseconds = 20

/**
 * The sum of the highest resident size that each process of a tree has had. Linux keeps these, so a short spike is not
 * missed; elsewhere this is 0.
 * @param {number | string} pid
 * @returns {number}
 */
export function peakOfTree(pid) {
  try {
    const kibibytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0)
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
    return children.reduce((bytes, child) => bytes + peakOfTree(child), 1024 * kibibytes)
  } catch {
    return 0
  }
}

/**
 * Run a program to its end.
 * @param {string} program
 * @param {string[]} args
 */
export async function measure(program, args, env = {}) {
  const start = performance.now()
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], env: { ...process.env, ...env } })
  let peakBytes = 0
  const sampler = setInterval(() => (peakBytes = Math.max(peakBytes, peakOfTree(child.pid ?? 0))), sampleMilliseconds)
  try {
    const [output, errors, [code, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ])
    if (code !== 0) throw new SetupError(`${[program, ...args].join(' ')} ended with ${code ?? signal}:\n${errors}`)
    return { output, seconds: (performance.now() - start) / 1000, peakBytes }
  } finally {
    clearInterval(sampler)
  }
}
