import { createRequire } from 'node:module'
import { fromFailure } from '@shared/failure'
import type { Work } from '@shared/progress'
import { EngineProcess } from './engine-process'
import type { CallName, InputOf, Outcome, OutputOf } from './protocol'

const unwatched = (): Work => ({ signal: new AbortController().signal, report() {} })

interface EngineOptions {
  script?: string
  /** A job fills every core, so it must give way for a window to answer at once. */
  besideWindow?: boolean
}

/** The engine as its owner sees it. When its process dies, the next call starts another. */
export class Engine {
  private process: EngineProcess | null = null

  constructor(private readonly options: EngineOptions = {}) {}

  /** Start it ahead of the first call. */
  start(): void {
    if (this.process?.alive) return
    // package.json maps `#engine` to the built entry, so it is found from any chunk of the bundle.
    const { script = createRequire(import.meta.url).resolve('#engine'), besideWindow } = this.options
    this.process = new EngineProcess(script)
    if (besideWindow) this.process.lowerPriority()
  }

  async call<Name extends CallName>(name: Name, input: InputOf<Name>, work = unwatched()): Promise<OutputOf<Name>> {
    const outcome = await this.deliver(name, input, work)
    if ('failure' in outcome) throw fromFailure(outcome.failure)
    return outcome.output as OutputOf<Name>
  }

  stop(): void {
    this.process?.stop()
  }

  private async deliver(name: CallName, input: unknown, work: Work): Promise<Outcome> {
    work.signal.throwIfAborted()
    this.start()
    const process = this.process!
    try {
      return await process.call(name, input, work)
    } catch (error) {
      work.signal.throwIfAborted()
      if (process.retired) return this.deliver(name, input, work)
      throw error
    }
  }
}
