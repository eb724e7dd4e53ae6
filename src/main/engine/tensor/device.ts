import type { DeviceName } from '@shared/devices'
import { LRUCache } from 'lru-cache'
import type { InferenceSession, Tensor as RuntimeTensor } from 'onnxruntime-node'
import { encodeModel } from './onnx'
import { Program, type Feed } from './program'
import { providers, type Provider } from './providers'
import { runtime } from './runtime'
import type { Shape } from './shape'
import { constant, Leaf, Tensor } from './tensor'

/** A result that stays on the GPU. */
class Buffered extends Tensor {
  constructor(
    readonly buffer: RuntimeTensor,
    shape: Shape,
  ) {
    super({ op: 'leaf' }, [], shape)
  }
}

/** A session never gives back the working memory that it once needed, so the sessions that we keep share this much. */
const sessionBytes = 768 * 2 ** 20
const isWeight = (feed: Feed): feed is Feed & { leaf: Leaf } =>
  feed.type === 'float32' && feed.leaf instanceof Leaf && feed.leaf.isWeight

/** Runs graphs on one device, one at a time. Graphs of the same structure share a session. */
export class Device {
  private readonly sessions
  private uploaded = new Map<Leaf, Buffered>()
  private weightNumbers = new Map<Leaf, number>()
  private turn: Promise<unknown> = Promise.resolve()

  constructor(
    readonly name: DeviceName,
    /** All that jobs may use, weights included. */
    readonly memoryBytes: number,
    readonly provider: Provider = providers[name],
  ) {
    this.sessions = new LRUCache<string, { session: InferenceSession; bytes: number }>({
      ...(provider.keeps === 'sessions'
        ? { maxSize: Math.floor(memoryBytes / 2) }
        : { max: 48, maxSize: sessionBytes }),
      // A session that was only given a new size stays.
      noDisposeOnSet: true,
      dispose: ({ session }) => void session.release(),
    })
  }

  lower(roots: readonly Tensor[]): Program {
    return new Program(roots, this.name === 'cpu')
  }

  /** The results as leaves: on the host if asked, else wherever this device keeps them. */
  run(program: Program, toHost: boolean): Promise<Tensor[]> {
    return this.inTurn(() => this.runNow(program, toHost))
  }

  /** Give a result's memory back now. Waiting for the garbage collector would cost gigabytes, or never happen. */
  free(result: Tensor): void {
    if (result instanceof Buffered) result.buffer.dispose()
    else if (result instanceof Leaf) (result.data.buffer as ArrayBuffer).transfer(0)
  }

  /** Drop the device's copies of weights, once their model is no longer wanted. */
  forgetWeights(): Promise<void> {
    return this.inTurn(async () => {
      this.uploaded.forEach((copy) => this.free(copy))
      this.uploaded = new Map()
      this.weightNumbers = new Map()
      if (this.provider.keeps === 'sessions') this.sessions.clear()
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
    const session = await this.sessionFor(program, builtIn, onGpu)
    const results = await session.run(feeds)
    return program.outputs.map(({ name }) => {
      const result = results[name]!
      return onGpu ? new Buffered(result, result.dims) : constant(result.data as Float32Array, result.dims)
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

  private async sessionFor(program: Program, builtIn: (Feed & { leaf: Leaf })[], onGpu: boolean) {
    for (const { leaf } of builtIn)
      if (!this.weightNumbers.has(leaf)) this.weightNumbers.set(leaf, this.weightNumbers.size)
    const key = [
      program.structure,
      onGpu,
      builtIn.map(({ name, leaf }) => `${name}=${this.weightNumbers.get(leaf)}`),
    ].join()
    const known = this.sessions.get(key)
    const session =
      known?.session ??
      (await runtime.InferenceSession.create(encodeModel(program, builtIn), {
        // Our graphs are already as they should run, and their sizes change from one run to the next.
        graphOptimizationLevel: 'disabled',
        enableMemPattern: false,
        logSeverityLevel: 4,
        ...(onGpu && { preferredOutputLocation: 'gpu-buffer' }),
        externalData: builtIn.map(({ name, leaf: { data } }) => ({
          path: name,
          data: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
        })),
        ...this.provider.options,
      }))
    const held = [...program.computedBytes.slice(0, 4), ...builtIn.map(({ leaf }) => 4 * leaf.size)]
    const bytes = Math.min(
      held.reduce((sum, size) => sum + size, 1),
      this.sessions.maxSize,
    )
    if (bytes > (known?.bytes ?? 0)) this.sessions.set(key, { session, bytes }, { size: bytes })
    return session
  }
}
