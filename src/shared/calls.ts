// All that the page may ask of the main process. No call takes a path: dialogs choose those, and the page uses ids.
import { z } from 'zod'
import { deviceChoiceSchema, type DeviceStatus } from './devices'
import type { Failure } from './failure'
import type { LibraryModel } from './models'
import { fitOrderSchema, lensOrderSchema, orderSchema } from './project'
import type { PromptPage, PromptSetSummary, WorkbenchState } from './project'
import { taskOriginSchema } from './prompts'
import type { ResultOf } from './results'
import type { Job, Run } from './runs'
import type { ViewName } from './views'

const nothing = z.undefined()
const runId = z.int().positive()
const jobId = z.int().positive()
/** A folder that the main process has listed. It is looked up in that list, and never opened as given. */
const listedFolder = z.string()

const call = <Input extends z.ZodType>(input: Input) => ({
  returns: <Output>() => ({ input }) as { input: Input; output: Output },
})

/** A call that opens a dialog returns null if the user cancels it. */
export const calls = {
  snapshot: call(nothing).returns<{ state: WorkbenchState; jobs: Job[] }>(),
  createProject: call(nothing).returns<true | null>(),
  openProject: call(nothing).returns<true | null>(),
  openRecentProject: call(listedFolder).returns<unknown>(),
  closeProject: call(nothing).returns<unknown>(),
  runExampleStudy: call(nothing).returns<unknown>(),

  listModels: call(nothing).returns<LibraryModel[]>(),
  addModelFolder: call(nothing).returns<true | null>(),
  removeModelFolder: call(listedFolder).returns<unknown>(),
  chooseModel: call(z.string()).returns<number>(),
  listDevices: call(nothing).returns<DeviceStatus[]>(),
  chooseDevice: call(deviceChoiceSchema).returns<unknown>(),
  setBos: call(z.boolean()).returns<unknown>(),

  importPrompts: call(z.strictObject({ exact: z.boolean() })).returns<PromptSetSummary | null>(),
  generatePrompts: call(taskOriginSchema).returns<PromptSetSummary>(),
  inspectPrompts: call(
    z.strictObject({ id: z.string(), start: z.int().nonnegative(), count: z.int().min(1).max(500) }),
  ).returns<PromptPage>(),
  addCircuit: call(nothing).returns<string | null>(),
  addTransport: call(nothing).returns<string | null>(),

  lens: call(lensOrderSchema).returns<ResultOf<'lens'>>(),
  storeLens: call(lensOrderSchema).returns<number>(),
  queue: call(orderSchema).returns<number>(),
  queueFitOnFile: call(fitOrderSchema).returns<number | null>(),
  cancelJob: call(jobId).returns<unknown>(),
  cancelAllJobs: call(nothing).returns<unknown>(),
  getRun: call(runId).returns<Run>(),
  /** Returns the file that was written. */
  exportReport: call(z.strictObject({ title: z.string(), runs: z.array(runId).min(1) })).returns<string | null>(),
}

export type CallName = keyof typeof calls
export type CallInput<Name extends CallName> = z.input<(typeof calls)[Name]['input']>
export type CallOutput<Name extends CallName> = (typeof calls)[Name]['output']

export type CallHandlers = {
  [Name in CallName]: (input: z.output<(typeof calls)[Name]['input']>) => CallOutput<Name> | Promise<CallOutput<Name>>
}

/** Errors travel as data, since Electron would reword them. */
export type Answer = { output: unknown } | { failure: Failure }

export type ProjectCommand = 'createProject' | 'openProject' | 'closeProject'

/** What the main process tells the page unasked. */
export type Notice =
  | { kind: 'state'; state: WorkbenchState }
  | { kind: 'jobs'; jobs: Job[] }
  | { kind: 'view'; view: ViewName }
  | { kind: 'command'; command: ProjectCommand }

export interface Bridge {
  call(name: CallName, input: unknown): Promise<Answer>
  listen(listener: (notice: Notice) => void): void
}

export interface Report {
  title: string
  runs: Run[]
}
