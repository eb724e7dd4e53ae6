import { lowerings } from './lowering'
import type { Indices, Operation } from './operation'
import { productFlops } from './profile'
import type { Shape } from './shape'
import { inOrder, type Tensor } from './tensor'

export type Attributes = Record<string, number | string | number[] | { float: number }>

export interface ProgramNode {
  /** With its domain in front, if that is not ONNX's own. */
  type: string
  inputs: string[]
  outputs: string[]
  attributes: Attributes
}

type FeedData = { shape: Shape } & (
  { type: 'float32'; leaf: Tensor } | { type: 'int32'; data: Int32Array } | { type: 'int64'; data: BigInt64Array }
)
export type Feed = FeedData & { name: string }

type Lower = (program: Program, inputs: string[], node: Tensor, operation: Operation) => string

/** A graph of tensors as a list of ONNX nodes, with the data to feed them. */
export class Program {
  readonly nodes: ProgramNode[] = []
  readonly feeds: Feed[] = []
  readonly scalars = new Map<string, number>()
  readonly axes = new Map<string, number>()
  readonly outputs: { name: string; rank: number }[]
  /** The size of each tensor that it computes, largest first. */
  readonly computedBytes: number[]
  readonly productFlops: number

  constructor(
    roots: readonly Tensor[],
    readonly onCpu: boolean,
  ) {
    const names = new Map<Tensor, string>()
    const graph = inOrder(roots)
    for (const node of graph) {
      const { operation } = node
      const inputs = node.inputs.map((input) => names.get(input)!)
      const name =
        operation.op === 'leaf'
          ? this.feed({ type: 'float32', leaf: node, shape: node.shape })
          : (lowerings[operation.op] as Lower)(this, inputs, node, operation)
      names.set(node, name)
    }
    this.outputs = roots.map((root, index) => {
      // Each output is a buffer of its own, so that freeing it frees nothing else.
      const needsCopy = root.inputs.length === 0 || roots.indexOf(root) < index
      const name = names.get(root)!
      return { name: needsCopy ? this.node('Mul', [name, this.scalar(1)]) : name, rank: root.shape.length }
    })
    const computed = graph.filter(({ operation }) => operation.op !== 'leaf' && operation.op !== 'reshape')
    this.computedBytes = computed.map((node) => 4 * node.size).sort((a, b) => b - a)
    this.productFlops = computed.reduce((sum, node) => sum + productFlops(node), 0)
  }

  /** Equal for programs that differ only in their data and sizes. */
  get structure(): string {
    return JSON.stringify([this.nodes, this.feeds.map(({ type, shape }) => type + shape.length), this.outputs])
  }

  node(type: string, inputs: string[], attributes: Attributes = {}): string {
    return this.nodeWithOutputs(1, type, inputs, attributes)[0]!
  }

  nodeWithOutputs(count: number, type: string, inputs: string[], attributes: Attributes): string[] {
    const outputs = Array.from({ length: count }, (_, index) => `n${this.nodes.length}_${index}`)
    this.nodes.push({ type, inputs, outputs, attributes })
    return outputs
  }

  scalar(value: number): string {
    this.scalars.set(`scalar${value}`, value)
    return `scalar${value}`
  }

  axis(axis: number): string {
    this.axes.set(`axis${axis}`, axis)
    return `axis${axis}`
  }

  sizes(sizes: Shape): string {
    return this.feed({ type: 'int64', data: BigInt64Array.from(sizes, BigInt), shape: [sizes.length] })
  }

  indices({ values, shape }: Indices): string {
    return this.feed({ type: 'int32', data: values, shape })
  }

  private feed(feed: FeedData): string {
    const name = `in${this.feeds.length}`
    this.feeds.push({ ...feed, name })
    return name
  }
}
