import type { DeviceName } from './devices'
import type { Failure } from './failure'
import type { Progress } from './progress'
import type { RequestOf, RunKind } from './requests'
import type { ResultOf } from './results'

/** What the user adds to a run. Nothing else in a stored run ever changes. */
export interface Annotation {
  tags: string[]
  note: string
}

/** What a list of runs shows. */
export interface RunSummary extends Annotation {
  id: number
  kind: RunKind
  title: string
  sentence: string
  model: string
  fingerprint: string
  device: DeviceName
  /** The version of Lensbench that made it. */
  version: string
  /** ISO 8601. */
  startedAt: string
  seconds: number
  seed: number
}

export type Run<Kind extends RunKind = RunKind> = {
  [K in Kind]: RunSummary & { kind: K; request: RequestOf<K>; result: ResultOf<K> }
}[Kind]

export interface Job {
  id: number
  title: string
  state: 'queued' | 'running' | 'failed'
  progress: Progress | null
  secondsLeft: number | null
  failure: Failure | null
}
