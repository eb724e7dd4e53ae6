import { LRUCache } from 'lru-cache'
import type { InferenceSession } from 'onnxruntime-node'
import { encodeModel } from './onnx'
import type { Feed, Program } from './program'
import type { Provider } from './providers'
import { runtime } from './runtime'
import type { Leaf } from './tensor'

export type WeightFeed = Feed & { leaf: Leaf }

/** Reading a GPU buffer whose session is gone aborts the process, so each buffer holds its session, as the cache does. */
export class Session {
  private holders = 1

  constructor(readonly native: InferenceSession) {}

  hold(): void {
    this.holders++
  }

  drop(): void {
    if (--this.holders === 0) void this.native.release()
  }
}

/** On the CPU a session never gives back the working memory that it once needed, so those we keep share this much. */
const sharedBytes = 256 * 2 ** 20

/** One device's recent sessions. Graphs of the same structure share one. */
export class Sessions {
  private readonly recent
  private weightNumbers = new Map<Leaf, number>()

  constructor(
    private readonly provider: Provider,
    memoryBytes: number,
  ) {
    this.recent = new LRUCache<string, { session: Session; size: number }>({
      ...(provider.keeps === 'sessions' ? { maxSize: Math.floor(memoryBytes / 2) } : { max: 48, maxSize: sharedBytes }),
      // A session that was only given a new size stays.
      noDisposeOnSet: true,
      dispose: ({ session }) => session.drop(),
    })
  }

  /** @param builtIn the weights that are part of the session, not inputs */
  async for(program: Program, builtIn: readonly WeightFeed[], outputsOnGpu: boolean): Promise<Session> {
    const weights = builtIn.map(({ name, leaf }) => `${name}=${this.numberOf(leaf)}`)
    const key = [program.structure, outputsOnGpu, weights].join()
    const known = this.recent.get(key)
    const session = known?.session ?? new Session(await this.create(program, builtIn, outputsOnGpu))

    // WebGPU's sessions share one pool of buffers.
    const working = this.provider.keeps === 'buffers' ? [] : program.computedBytes.slice(0, 4)
    const held = [...working, ...builtIn.map(({ leaf }) => 4 * leaf.size)].reduce((sum, size) => sum + size, 1)
    const size = Math.min(held, this.recent.maxSize)
    if (size > (known?.size ?? 0)) this.recent.set(key, { session, size }, { size })
    return session
  }

  forgetWeights(): void {
    this.weightNumbers = new Map()
    if (this.provider.keeps === 'sessions') this.recent.clear()
  }

  private numberOf(weight: Leaf): number {
    if (!this.weightNumbers.has(weight)) this.weightNumbers.set(weight, this.weightNumbers.size)
    return this.weightNumbers.get(weight)!
  }

  private create(program: Program, builtIn: readonly WeightFeed[], outputsOnGpu: boolean): Promise<InferenceSession> {
    return runtime.InferenceSession.create(encodeModel(program, builtIn), {
      // Our graphs are already as they should run, and their sizes change from one run to the next.
      graphOptimizationLevel: 'disabled',
      enableMemPattern: false,
      logSeverityLevel: 4,
      ...(outputsOnGpu && { preferredOutputLocation: 'gpu-buffer' }),
      externalData: builtIn.map(({ name, leaf: { data } }) => ({
        path: name,
        data: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
      })),
      ...this.provider.options,
    })
  }
}
