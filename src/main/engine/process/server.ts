import { createBirpc } from 'birpc'
import { DeviceError, toFailure } from '@shared/failure'
import type { Progress } from '@shared/progress'
import type { EngineCalls } from '../calls'
import { noTimeout, type ClientSide, type ServerSide } from './protocol'

/** Answer the parent process's calls with these handlers, for as long as it lives. */
export function serve(handlers: EngineCalls): void {
  const running = new Map<number, AbortController>()

  const side: ServerSide = {
    async call(ticket, name, input) {
      const controller = new AbortController()
      running.set(ticket, controller)
      const report = (progress: Progress) => void client.progress.asEvent(ticket, progress)
      try {
        return { output: await handlers[name](input as never, { signal: controller.signal, report }) }
      } catch (error) {
        return { failure: toFailure(error), needsRestart: error instanceof DeviceError }
      } finally {
        running.delete(ticket)
      }
    },
    cancel: (ticket) => running.get(ticket)?.abort(),
  }

  const client = createBirpc<ClientSide, ServerSide>(side, {
    // A message that cannot be sent means that the parent is gone.
    post: (message) => process.send!(message, (error: Error | null) => error && process.exit()),
    on: (listener) => process.on('message', listener),
    timeout: noTimeout,
  })

  process.on('disconnect', () => process.exit())
  // A terminal sends Ctrl-C to both processes. The parent answers it by cancelling the call.
  process.on('SIGINT', () => {})
}
