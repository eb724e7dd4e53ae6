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

export const memoryRemedy = 'close other programs or use a smaller model, and try again.'
/** In the words of V8, ONNX Runtime and C++. */
const refusedMemory = /^(?!.*Memory ran out).*(allocation failed|Failed to allocate|bad_alloc)/s

const storageFaults: [codes: RegExp, fault: string][] = [
  [/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL)/, 'The disk or your quota is full. Free some space, and try again.'],
  [
    /^(EROFS|EACCES|EPERM|SQLITE_(READONLY|CANTOPEN))/,
    'That place is read-only, or not yours. Change its permissions, or work on a copy.',
  ],
  [/^(EIO|SQLITE_IOERR)/, 'The disk failed, or has no room. Check it, and try again.'],
  [/^SQLITE_BUSY/, 'Another program has kept the project locked. Close it, and try again.'],
  [/^SQLITE_CORRUPT/, "The project's database is damaged. Restore a copy of it."],
]

/** The cause and the remedy, if the system or SQLite refused on account of the disk. */
export const storageFault = (error: Error & { code?: unknown }): string | undefined =>
  storageFaults.find(([codes]) => codes.test(String(error.code)))?.[1]

export function toFailure(error: unknown): Failure {
  if (!(error instanceof Error)) return { kind: 'internal', message: String(error) }
  if (error instanceof InputError) return { kind: 'input', message: error.message }
  if (error.name === 'AbortError') return { kind: 'cancelled', message: 'Cancelled.' }
  const fault = storageFault(error)
  if (fault) return { kind: 'input', message: `That was not done (${error.message}). ${fault}` }
  const advice = refusedMemory.test(error.message) ? `. Memory ran out: ${memoryRemedy}` : ''
  return { kind: 'internal', message: error.message + advice, stack: error.stack }
}

export function fromFailure({ kind, message, stack }: Failure): Error {
  if (kind === 'input') return new InputError(message)
  if (kind === 'cancelled') return new DOMException(message, 'AbortError')
  return Object.assign(new Error(message), stack && { stack })
}
