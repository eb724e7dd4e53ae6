import { InputError } from '@shared/failure'
import type { Device } from './device'
import { dependents, Leaf, Tensor } from './tensor'

/** Electron's allocator ends the process rather than give more than this in one piece. */
const largestTensorBytes = 2 ** 30

export const gigabytes = (bytes: number): string => `${(bytes / 1e9).toPrecision(3)} GB`

type Each<Tensors, Result> = { -readonly [Index in keyof Tensors]: Result }

function* tensorsIn(value: unknown): Generator<Tensor> {
  if (value instanceof Tensor) yield value
  else if (value instanceof Object && !ArrayBuffer.isView(value)) {
    for (const part of value instanceof Map ? value.values() : Object.values(value)) yield* tensorsIn(part)
  }
}

/** One job's use of a device. It owns the tensors that it computes, and frees them when their scope ends. */
export class Runner {
  private readonly scopes = [new Set<Tensor>()]

  constructor(
    readonly device: Device,
    /** Awaited before each graph: where a job is cancelled, or waits for a more urgent one. */
    private readonly pause: () => Promise<void> | void = () => {},
    /** Memory that the job cannot use, such as the weights. */
    private readonly reservedBytes = 0,
  ) {}

  /** How many values the largest tensor of one graph should have. */
  get chunkSize(): number {
    return Math.max(1, Math.min(this.device.provider.chunkBytes, this.freeBytes / 32) / 4)
  }

  get freeBytes(): number {
    return this.device.memoryBytes - this.reservedBytes
  }

  /** Refuse, before it starts, work that needs this much beside the weights. */
  require(bytes: number, what: string, remedy: string): void {
    if (bytes <= this.freeBytes) return
    throw new InputError(
      `${what} needs ${gigabytes(bytes)} beside ${gigabytes(this.reservedBytes)} of weights, and ${this.device.name} ` +
        `has ${gigabytes(this.device.memoryBytes)} in all. ${remedy}`,
    )
  }

  /** Compute in one graph, and keep the results on the device. */
  async compute<const Tensors extends readonly Tensor[]>(tensors: Tensors): Promise<Each<Tensors, Tensor>> {
    const results = await this.run(tensors, false)
    for (const result of results) this.scopes.at(-1)!.add(result)
    return results as Each<Tensors, Tensor>
  }

  /** Compute in one graph, and bring the results to JavaScript. */
  async read<const Tensors extends readonly Tensor[]>(tensors: Tensors): Promise<Each<Tensors, Float32Array>> {
    const onHost = tensors.every((tensor) => tensor instanceof Leaf)
    const data = onHost
      ? (tensors as readonly Leaf[]).map((leaf) => leaf.data.slice())
      : (await this.run(tensors, true)).map((result) => (result as Leaf).data)
    return data as Each<Tensors, Float32Array>
  }

  /** Move data that many graphs will read to the device once. */
  async hold(leaf: Leaf): Promise<Tensor> {
    return this.device.provider.keeps === 'buffers' ? (await this.compute([leaf]))[0] : leaf
  }

  /** Free results before their scope ends. Anything else is left alone. */
  release(tensors: readonly Tensor[]): void {
    this.disown(tensors)()
  }

  /** Let the results in `value` outlive this job. Returns what frees them. */
  disown(value: unknown): () => void {
    const { device } = this
    const results = [...tensorsIn(value)].filter((tensor) => this.scopes.some((scope) => scope.delete(tensor)))
    return () => results.splice(0).forEach((result) => device.free(result))
  }

  /** Free all that `action` computes, except the tensors in what it returns. */
  async scoped<Result>(action: () => Promise<Result>): Promise<Result> {
    const scope = new Set<Tensor>()
    this.scopes.push(scope)
    try {
      const result = await action()
      if (scope.size > 0) for (const kept of tensorsIn(result)) if (scope.delete(kept)) this.scopes.at(-2)!.add(kept)
      return result
    } finally {
      this.scopes.pop()
      for (const tensor of scope) this.device.free(tensor)
    }
  }

  /** `build`, for calling in a loop: the parts of its graph that do not depend on its input are computed once. */
  stage(build: (input: Tensor) => Tensor): (input: Tensor) => Promise<Tensor> {
    const prepared = new Map<string, (input: Tensor) => Tensor>()
    return async (input) => {
      const key = input.shape.join()
      if (!prepared.has(key)) prepared.set(key, await this.hoist(build, new Tensor({ op: 'leaf' }, [], input.shape)))
      return prepared.get(key)!(input)
    }
  }

  private async hoist(build: (input: Tensor) => Tensor, placeholder: Tensor): Promise<(input: Tensor) => Tensor> {
    const output = build(placeholder)
    const varying = dependents([output], [placeholder])
    const inputs = new Set([...varying].flatMap((node) => node.inputs))
    const fixed = [...inputs].filter((node) => !varying.has(node) && node.inputs.length > 0)
    const values = fixed.length > 0 ? await this.compute(fixed) : []
    return (input) => {
      const copies = new Map([[placeholder, input], ...fixed.map((node, index) => [node, values[index]!] as const)])
      for (const node of varying) {
        if (node === placeholder) continue
        const inputs = node.inputs.map((original) => copies.get(original) ?? original)
        copies.set(node, new Tensor(node.operation, inputs, node.shape))
      }
      return copies.get(output)!
    }
  }

  private async run(tensors: readonly Tensor[], toHost: boolean): Promise<Tensor[]> {
    await this.pause()
    const program = this.device.lower(tensors)
    const largest = program.computedBytes[0] ?? 0
    if (largest > largestTensorBytes) {
      throw new InputError(
        `One step of this job needs a tensor of ${gigabytes(largest)}, and the most is ` +
          `${gigabytes(largestTensorBytes)}. Use shorter prompts or sequences.`,
      )
    }
    return this.device.run(program, toHost)
  }
}
