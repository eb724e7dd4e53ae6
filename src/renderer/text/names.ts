import type { DeviceChoice } from '@shared/devices'
import { optionName } from '@shared/request-settings'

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

/** A request's field, such as `skipFirst`, as a label. */
export function fieldTitle(field: string): string {
  const words = optionName(field).replaceAll('-', ' ').replace('bos', 'BOS').replace('mlps', 'MLPs')
  return words[0]!.toUpperCase() + words.slice(1)
}
