// The calls that every view shares: projects, jobs, the model and the device.
import { z } from 'zod'
import { deviceChoiceSchema, type DeviceStatus } from '../devices'
import type { LibraryModel } from '../models'
import { orderSchema, type WorkbenchState } from '../project'
import type { Job } from '../runs'
import { call, nothing } from './call'

const jobId = z.int().positive()
/** A folder that the main process has listed. It is looked up in that list, and never opened as given. */
const listedFolder = z.string()

export const projectCalls = {
  snapshot: call(nothing).returns<{ state: WorkbenchState; jobs: Job[] }>(),
  createProject: call(nothing).returns<unknown>(),
  openProject: call(nothing).returns<unknown>(),
  openRecentProject: call(listedFolder).returns<unknown>(),
  renameProject: call(z.string().trim().min(1).max(200)).returns<unknown>(),
  duplicateProject: call(nothing).returns<unknown>(),
  /** Returns the file that was written. */
  packProject: call(nothing).returns<string | null>(),
  openPackedProject: call(nothing).returns<unknown>(),
  closeProject: call(nothing).returns<unknown>(),
  runExampleStudy: call(nothing).returns<unknown>(),

  /** Returns the job's id. */
  queue: call(orderSchema).returns<number>(),
  cancelJob: call(jobId).returns<unknown>(),
  cancelAllJobs: call(nothing).returns<unknown>(),
}

export const modelCalls = {
  listModels: call(nothing).returns<LibraryModel[]>(),
  addModelFolder: call(nothing).returns<unknown>(),
  removeModelFolder: call(listedFolder).returns<unknown>(),
  chooseModel: call(z.string()).returns<number>(),
  listDevices: call(nothing).returns<DeviceStatus[]>(),
  chooseDevice: call(deviceChoiceSchema).returns<unknown>(),
  setBos: call(z.boolean()).returns<unknown>(),
}
