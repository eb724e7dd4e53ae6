import type { Failure } from '@shared/failure'
import type { Progress } from '@shared/progress'
import type { EngineCalls } from '../calls'

export type CallName = keyof EngineCalls
export type InputOf<Name extends CallName> = Parameters<EngineCalls[Name]>[0]
export type OutputOf<Name extends CallName> = Awaited<ReturnType<EngineCalls[Name]>>

/** Errors travel as data, since serialization would drop their class. */
export type Outcome = { output: unknown } | { failure: Failure; needsRestart: boolean }

/** A ticket ties progress and cancellation to one call. */
export interface ServerSide {
  call(ticket: number, name: CallName, input: unknown): Promise<Outcome>
  cancel(ticket: number): void
}

export interface ClientSide {
  progress(ticket: number, progress: Progress): void
}

/** A fit may take hours, so birpc's timeout is off. */
export const noTimeout = -1
