// Tensors are lazy: a method only adds a node to a graph. A `Runner` computes the nodes that an answer needs.
import type { Indices, NormKind, Operation, Pointwise } from './operation'
import { broadcast, sameShape, sizeOf, type Shape } from './shape'

export type { Shape }
type Operand = Tensor | number

/** A float32 array, as a node in a graph. Axes are negative: -1 is the last. */
export class Tensor {
  constructor(
    readonly operation: Operation,
    readonly inputs: readonly Tensor[],
    readonly shape: Shape,
  ) {}

  get size(): number {
    return sizeOf(this.shape)
  }

  extent(axis: number): number {
    return this.shape.at(axis)!
  }

  private binary(op: 'add' | 'sub' | 'mul' | 'div' | 'atLeast', operand: Operand): Tensor {
    const other = typeof operand === 'number' ? scalar(operand) : operand
    return new Tensor({ op }, [this, other], broadcast(this.shape, other.shape))
  }

  add(other: Operand): Tensor {
    return this.binary('add', other)
  }

  sub(other: Operand): Tensor {
    return this.binary('sub', other)
  }

  mul(other: Operand): Tensor {
    return other === 1 ? this : this.binary('mul', other)
  }

  div(other: Operand): Tensor {
    return this.binary('div', other)
  }

  atLeast(other: Operand): Tensor {
    return this.binary('atLeast', other)
  }

  apply(name: Pointwise): Tensor {
    return new Tensor({ op: 'pointwise', name }, [this], this.shape)
  }

  /** One large 2-D product over all leading axes, which is the fast path on every device. */
  linear(weight: Tensor, { transposed = false, bias }: { transposed?: boolean; bias?: Tensor } = {}): Tensor {
    const shape = this.shape.with(-1, weight.extent(transposed ? -2 : -1))
    return new Tensor({ op: 'linear', transposed }, bias ? [this, weight, bias] : [this, weight], shape)
  }

  matmul(other: Tensor, { transposeLeft = false, transposeRight = false } = {}): Tensor {
    const batch = broadcast(this.shape.slice(0, -2), other.shape.slice(0, -2))
    const shape = [...batch, this.extent(transposeLeft ? -1 : -2), other.extent(transposeRight ? -2 : -1)]
    return new Tensor({ op: 'matmul', transposeLeft, transposeRight }, [this, other], shape)
  }

  norm({ kind, epsilon }: { kind: NormKind; epsilon: number }, gain: Tensor, bias?: Tensor): Tensor {
    return new Tensor({ op: 'norm', kind, epsilon }, bias ? [this, gain, bias] : [this, gain], this.shape)
  }

  softmax(): Tensor {
    return new Tensor({ op: 'softmax' }, [this], this.shape)
  }

  /** Keeps the axis, with an extent of 1. */
  reduce(name: 'sum' | 'mean' | 'max', axis = -1): Tensor {
    return this.extent(axis) === 1 ? this : new Tensor({ op: 'reduce', name, axis }, [this], this.shape.with(axis, 1))
  }

  /** One extent may be -1, for whatever is left. */
  reshape(...extents: number[]): Tensor {
    const shape = extents.map((extent) => (extent === -1 ? this.size / -sizeOf(extents) : extent))
    if (sizeOf(shape) !== this.size) throw new Error(`Cannot reshape [${this.shape}] to [${extents}]`)
    return sameShape(shape, this.shape) ? this : new Tensor({ op: 'reshape' }, [this], shape)
  }

  expand(shape: Shape): Tensor {
    return sameShape(shape, this.shape) ? this : new Tensor({ op: 'expand' }, [this], broadcast(this.shape, shape))
  }

  swapAxes(first: number, second: number): Tensor {
    const shape = this.shape.with(first, this.extent(second)).with(second, this.extent(first))
    const movesNothing = Math.abs(first - second) === 1 && (this.extent(first) === 1 || this.extent(second) === 1)
    return movesNothing ? this.reshape(...shape) : new Tensor({ op: 'swapAxes', first, second }, [this], shape)
  }

  slice(axis: number, start: number, end: number): Tensor {
    if (start < 0 || end <= start || end > this.extent(axis)) throw new Error(`No ${start}:${end} in [${this.shape}]`)
    if (end - start === this.extent(axis)) return this
    return new Tensor({ op: 'slice', axis, start, end }, [this], this.shape.with(axis, end - start))
  }

  /** The axis gives way to the indices' own axes. */
  gather(axis: number, which: Indices | readonly number[]): Tensor {
    const indices = 'shape' in which ? which : { values: Int32Array.from(which), shape: [which.length] }
    const extent = this.extent(axis)
    // WebGPU would answer an index that is out of range with a silent 0.
    for (const index of indices.values) if (index < -1 || index >= extent) throw new Error(`No ${index} in ${extent}`)
    return new Tensor({ op: 'gather', axis, indices }, [this], this.shape.toSpliced(axis, 1, ...indices.shape))
  }

  topIndices(count: number): Tensor {
    return new Tensor({ op: 'topIndices', count }, [this, counting(this.extent(-1))], this.shape.with(-1, count))
  }

  pick(indices: Tensor): Tensor {
    return new Tensor({ op: 'pick' }, [this, indices], indices.shape)
  }
}

/** Data on the host. */
export class Leaf extends Tensor {
  constructor(
    readonly data: Float32Array,
    shape: Shape,
    readonly isWeight: boolean,
  ) {
    super({ op: 'leaf' }, [], shape)
    if (data.length !== this.size) throw new Error(`${data.length} values cannot have the shape [${shape}]`)
  }
}

/** Data that outlives any one job, so a device may keep its own copy. */
export function weight(data: Float32Array, shape: Shape): Leaf {
  return new Leaf(data, shape, true)
}

export function constant(data: Float32Array | readonly number[], shape: Shape): Leaf {
  return new Leaf(data instanceof Float32Array ? data : Float32Array.from(data), shape, false)
}

/** It becomes part of the graph, and each new value a new session: use `constant` for one that varies. */
export function scalar(value: number): Tensor {
  return new Tensor({ op: 'scalar', value }, [], [])
}

/** 0, 1, 2, … */
export function counting(count: number): Leaf {
  return constant(
    new Float32Array(count).map((_, index) => index),
    [count],
  )
}

/** Rows `start` to `end` of the identity matrix. */
export function identity(size: number, start = 0, end = size): Leaf {
  const data = new Float32Array((end - start) * size)
  for (let row = start; row < end; row++) data[(row - start) * size + row] = 1
  return constant(data, [end - start, size])
}

export function concat(axis: number, parts: readonly Tensor[]): Tensor {
  if (parts.length === 1) return parts[0]!
  const extent = parts.reduce((sum, part) => sum + part.extent(axis), 0)
  return new Tensor({ op: 'concat', axis }, parts, parts[0]!.shape.with(axis, extent))
}

/** The graph behind `roots`, each node after its inputs. */
export function inOrder(roots: readonly Tensor[]): Tensor[] {
  const seen = new Set<Tensor>()
  const visit = (node: Tensor): void => {
    if (seen.has(node)) return
    node.inputs.forEach(visit)
    seen.add(node)
  }
  roots.forEach(visit)
  return [...seen]
}

/** The nodes behind `roots` that depend on one of `sources`, those included, each after its inputs. */
export function dependents(roots: readonly Tensor[], sources: readonly Tensor[]): Set<Tensor> {
  const found = new Set<Tensor>()
  for (const node of inOrder(roots)) {
    if (sources.includes(node) || node.inputs.some((input) => found.has(input))) found.add(node)
  }
  return found
}
