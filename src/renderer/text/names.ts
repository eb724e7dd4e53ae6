import type { DeviceChoice } from '@shared/devices'

export const deviceTitles: Record<DeviceChoice, string> = {
  auto: 'Automatic',
  cpu: 'CPU',
  webgpu: 'WebGPU',
  cuda: 'CUDA',
  directml: 'DirectML',
  coreml: 'CoreML',
}

/** A hub id as it is, and a folder by its last two names, since the last is often just `model`. */
export const shortName = (source: string) => source.split(/[\\/]/).slice(-2).join('/')
