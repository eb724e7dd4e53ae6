// All that the page may ask of the main process. No call takes a path: dialogs choose those, and the page uses ids.
import type { z } from 'zod'
import type { ProjectCommand } from './commands'
import type { Failure } from './failure'
import type { WorkbenchState } from './project'
import type { Job } from './runs'
import type { ViewName } from './views'
import type { HandlersOf } from './window/call'
import { circuitCalls } from './window/circuits'
import { lensCalls } from './window/lenses'
import { modelCalls, projectCalls } from './window/project'
import { promptCalls } from './window/prompts'
import { reportCalls } from './window/report'
import { runCalls } from './window/runs'
import { transportCalls } from './window/transports'

export const calls = {
  ...projectCalls,
  ...runCalls,
  ...reportCalls,
  ...modelCalls,
  ...promptCalls,
  ...lensCalls,
  ...transportCalls,
  ...circuitCalls,
}

export type CallName = keyof typeof calls
export type CallInput<Name extends CallName> = z.input<(typeof calls)[Name]['input']>
export type CallOutput<Name extends CallName> = (typeof calls)[Name]['output']
export type CallHandlers = HandlersOf<typeof calls>

/** Errors travel as data, since Electron would reword them. */
export type Answer = { output: unknown } | { failure: Failure }

/** What the main process tells the page unasked. */
export type Notice =
  | { kind: 'state'; state: WorkbenchState }
  | { kind: 'jobs'; jobs: Job[] }
  | { kind: 'view'; view: ViewName }
  | { kind: 'command'; command: ProjectCommand }
  | { kind: 'palette' }

export interface Bridge {
  call(name: CallName, input: unknown): Promise<Answer>
  /** Offer a dropped file for import. The page never learns or names its path. */
  drop(file: object): Promise<Answer>
  listen(listener: (notice: Notice) => void): void
}
