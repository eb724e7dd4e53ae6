import { z } from 'zod'

export const deviceNames = ['cpu', 'webgpu', 'cuda', 'directml', 'coreml'] as const
export type DeviceName = (typeof deviceNames)[number]

export const deviceChoiceSchema = z.enum(['auto', ...deviceNames])
export type DeviceChoice = z.infer<typeof deviceChoiceSchema>

export interface DeviceStatus {
  name: DeviceName
  usable: boolean
  /** Why it cannot be used, or what the user should know about it. */
  note: string | null
  /** Whether `auto` picks it. */
  preferred: boolean
}
