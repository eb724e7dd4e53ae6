import type { DeviceName } from '@shared/devices'
import { DeviceError } from '@shared/failure'
import type { Tensor as RuntimeTensor } from 'onnxruntime-node'
import { Profile } from './profile'
import { Program, type Feed } from './program'
import { providers, type Provider } from './providers'
import { runtime } from './runtime'
import { Sessions, type Session, type WeightFeed } from './sessions'
import { constant, Leaf, Tensor } from './tensor'

/** A result that stays on the GPU. */
class Buffered extends Tensor {
  constructor(
    readonly buffer: RuntimeTensor,
    private readonly session: Session,
  ) {
    super({ op: 'leaf' }, [], buffer.dims)
    session.hold()
  }

  free(): void {
    this.buffer.dispose()
    this.session.drop()
  }
}

const isWeight = (feed: Feed): feed is WeightFeed =>
  feed.type === 'float32' && feed.leaf instanceof Leaf && feed.leaf.isWeight

const bytesOnHost = (values: Record<string, RuntimeTensor>) =>
  Object.values(values).reduce((sum, { location, size }) => sum + (location === 'cpu' ? 4 * size : 0), 0)

/** Runs graphs on one device, one at a time. */
export class Device {
  readonly profile = new Profile()
  private readonly sessions
  private uploaded = new Map<Leaf, Buffered>()
  private turn: Promise<unknown> = Promise.resolve()

  constructor(
    readonly name: DeviceName,
    /** All that jobs may use, weights included. */
    readonly memoryBytes: number,
    readonly provider: Provider = providers[name],
  ) {
    this.sessions = new Sessions(provider, memoryBytes)
  }

  lower(roots: readonly Tensor[]): Program {
    return new Program(roots, this.name === 'cpu')
  }

  /** The results as leaves: on the host if asked, else wherever this device keeps them. */
  run(program: Program, toHost: boolean): Promise<Tensor[]> {
    return this.inTurn(() => this.runNow(program, toHost)).catch((cause: Error) => {
      if (this.name === 'cpu') throw cause
      const remedy = 'It may have run out of memory or been reset. Try again, or on the cpu.'
      throw new DeviceError(`The device ${this.name} failed: ${cause.message.trim()} ${remedy}`, { cause })
    })
  }

  /** Give a result's memory back now. Waiting for the garbage collector would cost gigabytes, or never happen. */
  free(result: Tensor): void {
    if (result instanceof Buffered) result.free()
    else if (result instanceof Leaf) (result.data.buffer as ArrayBuffer).transfer(0)
  }

  /** Drop the device's copies of weights, once their model is no longer wanted. */
  forgetWeights(): Promise<void> {
    return this.inTurn(async () => {
      this.uploaded.forEach((copy) => this.free(copy))
      this.uploaded = new Map()
      this.sessions.forgetWeights()
    })
  }

  private inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.turn.then(action)
    this.turn = result.catch(() => undefined)
    return result
  }

  private async runNow(program: Program, toHost: boolean): Promise<Tensor[]> {
    const { keeps } = this.provider
    const builtIn = keeps === 'sessions' ? program.feeds.filter(isWeight) : []
    const feeds: Record<string, RuntimeTensor> = {}
    for (const feed of program.feeds) {
      if (!(builtIn as Feed[]).includes(feed)) feeds[feed.name] = await this.valueOf(feed)
    }
    const onGpu = keeps === 'buffers' && !toHost
    const { profile } = this
    const session = await profile.timed('preparingSeconds', () => this.sessions.for(program, builtIn, onGpu))
    const results = await profile.timed('runningSeconds', () => session.native.run(feeds))
    profile.graphs++
    profile.nodes += program.nodes.length
    profile.productFlops += program.productFlops
    profile.bytesIn += bytesOnHost(feeds)
    profile.bytesOut += bytesOnHost(results)
    return program.outputs.map(({ name }) => {
      const result = results[name]!
      return onGpu ? new Buffered(result, session) : constant(result.data as Float32Array, result.dims)
    })
  }

  private async valueOf(feed: Feed): Promise<RuntimeTensor> {
    if (feed.type !== 'float32') return new runtime.Tensor(feed.type, feed.data, feed.shape)
    const { leaf } = feed
    if (leaf instanceof Buffered) return leaf.buffer
    if (!(leaf instanceof Leaf)) throw new Error('A placeholder has no value')
    if (!leaf.isWeight || this.provider.keeps !== 'buffers') return new runtime.Tensor('float32', leaf.data, leaf.shape)
    if (!this.uploaded.has(leaf)) {
      const [copy] = await this.runNow(this.lower([constant(leaf.data, leaf.shape)]), false)
      this.uploaded.set(leaf, copy as Buffered)
    }
    return this.uploaded.get(leaf)!.buffer
  }
}
