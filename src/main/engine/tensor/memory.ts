import { execFile } from 'node:child_process'
import { totalmem } from 'node:os'
import { promisify } from 'node:util'
import type { DeviceName } from '@shared/devices'
import { InputError } from '@shared/failure'

/** Less than the machine has, inside a container or a cluster job with a limit. */
export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity)
}

/** ONNX Runtime does not tell a GPU's memory. NVIDIA's driver does; any other is taken to share the machine's. */
async function gpuMemory(): Promise<number> {
  const query = ['--query-gpu=memory.total', '--format=csv,noheader,nounits']
  const { stdout } = await promisify(execFile)('nvidia-smi', query).catch(() => ({ stdout: '' }))
  return Number.parseInt(stdout) * 2 ** 20 || machineMemory()
}

/** All that jobs may use on a device, weights included. */
export async function memoryBudget(device: DeviceName): Promise<number> {
  const given = process.env.LENSBENCH_MEMORY_GB
  if (!given) return device === 'cpu' ? machineMemory() : gpuMemory()
  if (Number(given) > 0) return Number(given) * 1e9
  throw new InputError(`LENSBENCH_MEMORY_GB is "${given}". Set it to a number of gigabytes, such as 8, or unset it.`)
}
