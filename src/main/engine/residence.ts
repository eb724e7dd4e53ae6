// What the engine keeps between calls: opened checkpoints, the weights of one model, and the devices.
import { LRUCache } from 'lru-cache'
import type { DeviceChoice, DeviceName } from '@shared/devices'
import { InputError } from '@shared/failure'
import type { Work } from '@shared/progress'
import { openCheckpoint, type Checkpoint } from './model/checkpoint'
import type { Model } from './model/model'
import type { Weights } from './model/weights'
import { Device } from './tensor/device'
import { checkDevice } from './tensor/device-checks'
import { chooseDevice } from './tensor/device-choice'
import { machineMemory, memoryBudget } from './tensor/memory'
import { gigabytes } from './tensor/runner'

/** The least that any job needs beside the weights. */
const workingBytes = 0.5e9

const checkpoints = new LRUCache<string, Checkpoint>({ max: 3 })
const devices = new Map<DeviceName, Device>()
let loaded: { fingerprint: string; weights: Weights } | null = null
let loading: Promise<unknown> = Promise.resolve()

export async function checkpointOf(source: string, work: Work): Promise<Checkpoint> {
  const known = checkpoints.get(source)
  const checkpoint = known && (await known.isCurrent()) ? known : await openCheckpoint(source, work)
  checkpoints.set(source, checkpoint)
  return checkpoint
}

/** One load at a time, so that two calls for one model read it once. */
function weightsOf(checkpoint: Checkpoint, work: Work): Promise<Weights> {
  const { fingerprint } = checkpoint.info
  const result = loading.then(async () => {
    if (loaded?.fingerprint !== fingerprint) {
      loaded = null
      for (const device of devices.values()) await device.forgetWeights()
      loaded = { fingerprint, weights: await checkpoint.loadWeights(work) }
    }
    return loaded.weights
  })
  loading = result.then(
    () => {},
    () => {},
  )
  return result
}

/** The model, loaded, and the device to run it on. Refuses one that cannot fit before reading it. */
export async function takeUp(source: string, choice: DeviceChoice, work: Work) {
  const [checkpoint, { name, flags }] = await Promise.all([
    checkpointOf(source, work),
    chooseDevice(choice, checkDevice),
  ])
  const budget = devices.get(name)?.memoryBytes ?? (await memoryBudget(name))
  if (!devices.has(name)) devices.set(name, new Device(name, budget))

  const { info, architecture, tokenizer } = checkpoint
  const weightBytes = 4 * info.parameters
  for (const [place, bytes] of [
    [name, budget],
    ['this machine', machineMemory()],
  ] as const) {
    if (weightBytes + workingBytes <= bytes) continue
    throw new InputError(
      `${info.source} needs ${gigabytes(weightBytes)} for its weights in float32 and ${gigabytes(workingBytes)} to work in, ` +
        `and ${place} has ${gigabytes(bytes)}. Use a smaller model, or a device with more memory.`,
    )
  }
  const model: Model = { info, architecture, tokenizer, weights: await weightsOf(checkpoint, work) }
  return { model, device: devices.get(name)!, weightBytes, flags }
}
