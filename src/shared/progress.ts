export interface Progress {
  /** What is being done, such as "Fitting the Jacobian". A new stage starts its own count. */
  stage: string
  done: number
  total: number
  /** What `done` counts. It may be fractional. */
  unit: 'bytes' | 'sequences' | 'prompts' | 'steps'
  /** The results so far, for a view that fills in. Each kind of run that has them names their type beside its result. */
  partial?: unknown
}

/** What long work gets from its caller: a way to be stopped, and a way to say how far it is. */
export interface Work {
  signal: AbortSignal
  report(progress: Progress): void
}
