import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { availableParallelism, homedir } from 'node:os'
import { join } from 'node:path'
import { packageRoot } from '../bin/runtime/package.js'
import { SetupError } from '../bin/runtime/setup-error.js'
import { measure } from './measure.js'

const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'lensbench', 'peers')
const onWindows = process.platform === 'win32'

/** @param {string} python */
const hasPeers = (python) => spawnSync(python, ['-c', 'import torch, transformers']).status === 0

export function findPeerPython() {
  const named = process.env.LENSBENCH_PEER_PYTHON
  const python = named || join(prefix, onWindows ? 'Scripts/python.exe' : 'bin/python')
  if (hasPeers(python)) return python
  const remedy = 'Set LENSBENCH_PEER_PYTHON to a Python that has torch and transformers'
  if (named) throw new SetupError(`${named} cannot import torch and transformers. ${remedy}, or unset it.`)

  console.error(`Getting PyTorch and transformers from PyPI, into ${prefix}…`)
  const version = readFileSync(join(packageRoot, '.python-version'), 'utf8').trim()
  const show = { stdio: /** @type {['ignore', 2, 2]} */ (['ignore', 2, 2]) }
  const venv = ['-m', 'venv', '--clear', prefix]
  if (onWindows) spawnSync('py', [`-${version}`, ...venv], show)
  else spawnSync(`python${version}`, venv, show)
  spawnSync(python, ['-m', 'pip', 'install', '--quiet', '-r', join(packageRoot, 'bench/requirements.txt')], show)
  if (hasPeers(python)) return python
  throw new SetupError(`PyTorch could not be installed. ${remedy}, or install Python ${version}.`)
}

/**
 * The peer finds its best settings in a process of its own, so that the search costs it neither time nor memory.
 * @param {string} python
 * @param {{ job: string, model: string, input: string, answerFile: string, bos: number | null, device: string }} order
 * @param {object} [given] its settings, if it is not to search for them
 * @returns {Promise<{ seconds: number, startSeconds: number, peakBytes: number, versions: string, settings: object }>}
 */
export async function runPeer(python, order, given) {
  const start = (/** @type {object | null} */ settings) =>
    measure(python, [
      '-B',
      join(packageRoot, 'bench/peer.py'),
      JSON.stringify({ ...order, threads: availableParallelism(), settings }),
    ])
  const settings = given ?? JSON.parse((await start(null)).output)
  const whole = await start(settings)
  const { seconds, versions } = JSON.parse(whole.output)
  return { seconds, startSeconds: whole.seconds - seconds, peakBytes: whole.peakBytes, versions, settings }
}
