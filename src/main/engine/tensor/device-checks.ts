// Each GPU is checked in a process of its own, since a bad driver can crash, and remembered for a day.
import { fork } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdir, readFile, stat } from 'node:fs/promises'
import { hostname } from 'node:os'
import { join } from 'node:path'
import envPaths from 'env-paths'
import type { DeviceName } from '@shared/devices'
import { writeWhole } from '../../files/replace-file'
import { runtime } from './runtime'
import type { CheckOutcome } from './self-check'

/** Given this and the arguments of `checkDevice`, the engine's entry sends the outcome of that check and exits. */
export const checkFlag = '--check-device'

const keptMilliseconds = 24 * 3600 * 1000
const timeLimitMilliseconds = 120_000

function checkApart(name: DeviceName, wanted: boolean): Promise<CheckOutcome> {
  return new Promise((resolve, reject) => {
    fork(process.argv[1]!, [checkFlag, name, String(wanted)], { stdio: 'ignore', timeout: timeLimitMilliseconds })
      .on('message', (outcome) => resolve(outcome as CheckOutcome))
      .on('close', () => resolve({ state: 'wrong', reason: 'its driver crashed or hung' }))
      .on('error', reject)
  })
}

/** Cluster nodes share a home folder, and these variables choose among drivers and cards. */
function recordOf(name: DeviceName): { folder: string; path: string } {
  const { VK_ICD_FILENAMES, VK_DRIVER_FILES, CUDA_VISIBLE_DEVICES, LD_LIBRARY_PATH, LENSBENCH_HOME } = process.env
  const setting = [
    hostname(),
    runtime.env.versions.node,
    VK_ICD_FILENAMES,
    VK_DRIVER_FILES,
    CUDA_VISIBLE_DEVICES,
    LD_LIBRARY_PATH,
  ]
  const folder = join(LENSBENCH_HOME || envPaths('lensbench', { suffix: '' }).cache, 'devices')
  return {
    folder,
    path: join(
      folder,
      `${name}-${createHash('sha256').update(JSON.stringify(setting)).digest('hex').slice(0, 16)}.json`,
    ),
  }
}

async function recall(path: string): Promise<CheckOutcome | null> {
  if (Date.now() - (await stat(path)).mtimeMs > keptMilliseconds) return null
  return JSON.parse(await readFile(path, 'utf8')) as CheckOutcome
}

/** @param wanted the user asks about this very device, and may have mended it since it last failed */
export async function checkDevice(name: DeviceName, wanted: boolean): Promise<CheckOutcome> {
  const offered = runtime
    .listSupportedBackends()
    .some((backend) => backend.name === (name === 'directml' ? 'dml' : name))
  if (!offered) return { state: 'absent', reason: 'ONNX Runtime does not offer it on this system' }

  const { folder, path } = recordOf(name)
  const known = await recall(path).catch(() => null)
  if (known && (known.state === 'passed' || !wanted)) return known
  const outcome = await checkApart(name, wanted)
  // The record only saves time, so a cache that cannot be written is no fault.
  await mkdir(folder, { recursive: true })
    .then(() => writeWhole(path, JSON.stringify(outcome)))
    .catch(() => {})
  return outcome
}
