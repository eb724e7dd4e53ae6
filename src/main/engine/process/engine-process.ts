import { fork, type ChildProcess } from 'node:child_process'
import { constants, getPriority, setPriority } from 'node:os'
import { createBirpc, type BirpcReturn } from 'birpc'
import { memoryRemedy } from '@shared/failure'
import type { Work } from '@shared/progress'
import { noTimeout, type CallName, type ClientSide, type Outcome, type ServerSide } from './protocol'

/** ONNX Runtime cannot be interrupted inside a run. Cancel must take effect within a second, so then we kill it. */
const patienceMilliseconds = 700

const defaultSettings = {
  // Or fetch would ignore HTTPS_PROXY, which clusters need to reach the hub.
  NODE_USE_ENV_PROXY: '1',
  // Freed tensors would fragment glibc's heap, which then grows with the prompts. Huge pages keep mapping them cheap.
  GLIBC_TUNABLES: 'glibc.malloc.mmap_threshold=2000000:glibc.malloc.hugetlb=1',
}

/** One life of the engine, from its start to its death. */
export class EngineProcess {
  /** Whether it was killed on account of one call, so that the others may start again. */
  retired = false
  private readonly child: ChildProcess
  private readonly server: BirpcReturn<ServerSide, ClientSide>
  private readonly running = new Map<number, Work>()
  private tickets = 0

  constructor(script: string) {
    this.child = fork(script, {
      serialization: 'advanced',
      execArgv: [],
      // Standard output belongs to the command's result.
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      env: { ...defaultSettings, ...process.env, ORT_DISABLE_TELEMETRY: '1', ELECTRON_RUN_AS_NODE: '1' },
    })
    this.server = createBirpc<ServerSide, ClientSide>(
      { progress: (ticket, progress) => this.running.get(ticket)?.report(progress) },
      {
        // A send fails only when the engine is dying, and its exit says why.
        post: (message) => this.child.send(message, () => {}),
        on: (listener) => this.child.on('message', listener),
        timeout: noTimeout,
      },
    )
    this.child.on('error', (error) => this.stop(new Error(`The engine could not start: ${error.message}`)))
    this.child.on('exit', (code, signal) => this.stop(new Error(describeDeath(code, signal))))
  }

  /** Call it at once: on Linux a priority is a thread's, and only those that start later inherit it. */
  lowerPriority(): void {
    const { pid } = this.child
    if (pid) setPriority(pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
  }

  get alive(): boolean {
    return !this.server.$closed
  }

  async call(name: CallName, input: unknown, work: Work): Promise<Outcome> {
    const ticket = this.tickets++
    let deadline: NodeJS.Timeout | undefined
    const cancel = () => {
      if (this.alive) void this.server.cancel.asEvent(ticket)
      deadline = setTimeout(() => this.retire(), patienceMilliseconds)
    }
    this.running.set(ticket, work)
    work.signal.addEventListener('abort', cancel)
    try {
      const outcome = await this.server.call(ticket, name, input)
      if ('failure' in outcome && outcome.needsRestart) this.retire()
      return outcome
    } finally {
      clearTimeout(deadline)
      work.signal.removeEventListener('abort', cancel)
      this.running.delete(ticket)
    }
  }

  private retire(): void {
    this.retired = true
    this.stop()
  }

  /** Kill it, and fail its pending calls with `reason`. */
  stop(reason: Error = new DOMException('Cancelled.', 'AbortError')): void {
    if (!this.alive) return
    this.server.$close(reason)
    this.child.kill('SIGKILL')
    // Freeing gigabytes of weights takes a while, and nobody needs to wait for that.
    this.child.unref()
    this.child.channel?.unref()
  }
}

function describeDeath(code: number | null, signal: NodeJS.Signals | null): string {
  // The system kills a process that takes too much. V8 aborts, and Electron's allocator traps.
  const advice = ['SIGKILL', 'SIGABRT', 'SIGTRAP'].includes(signal ?? '')
    ? `This happens when memory runs out: ${memoryRemedy}`
    : 'Try again, or on another device.'
  return `The engine stopped unexpectedly (${signal ?? `exit code ${code}`}). ${advice}`
}
