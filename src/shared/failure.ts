/** A fault in what the user gave us. The message names the place, the cause and the remedy. */
export class InputError extends Error {
  override name = 'InputError'
}

/** A GPU failed in the middle of a run. Its state is then unknown, so the engine starts afresh. */
export class DeviceError extends Error {
  override name = 'DeviceError'
}

/** An error as plain data, for crossing between processes. */
export interface Failure {
  kind: 'input' | 'cancelled' | 'internal'
  message: string
  stack?: string
}

export function toFailure(error: unknown): Failure {
  if (!(error instanceof Error)) return { kind: 'internal', message: String(error) }
  if (error instanceof InputError) return { kind: 'input', message: error.message }
  if (error.name === 'AbortError') return { kind: 'cancelled', message: 'Cancelled.' }
  return { kind: 'internal', message: error.message, stack: error.stack }
}

export function fromFailure({ kind, message, stack }: Failure): Error {
  if (kind === 'input') return new InputError(message)
  if (kind === 'cancelled') return new DOMException(message, 'AbortError')
  return Object.assign(new Error(message), stack && { stack })
}
