// A model as MIB's graph. Sources write to the stream: the input, each head and each MLP. Destinations read it: each
// head's q, k and v, each MLP, and the logits. Both are numbered in the order in which the model computes them.
import { componentName, parseEdge } from './circuits'

export interface GraphShape {
  layers: number
  heads: number
  width: number
  /** The MLP does not read the heads of its own block. */
  parallel: boolean
}

const count = (length: number) => [...Array(length).keys()]

export class EdgeGraph {
  readonly sources: string[]
  readonly destinations: string[]
  private readonly sourceNumbers: Map<string, number>
  private readonly destinationNumbers: Map<string, number>

  constructor(readonly shape: GraphShape) {
    const heads = (layer: number) => count(shape.heads).map((part) => componentName({ layer, part }))
    const inputs = (layer: number) => [...'qkv'].flatMap((slot) => heads(layer).map((head) => `${head}<${slot}>`))
    this.sources = ['input', ...count(shape.layers).flatMap((layer) => [...heads(layer), `m${layer}`])]
    this.destinations = [...count(shape.layers).flatMap((layer) => [...inputs(layer), `m${layer}`]), 'logits']
    this.sourceNumbers = new Map(this.sources.map((name, index) => [name, index]))
    this.destinationNumbers = new Map(this.destinations.map((name, index) => [name, index]))
  }

  get logits(): number {
    return this.destinations.length - 1
  }

  source(layer: number, part: number | 'mlp'): number {
    return 1 + layer * (this.shape.heads + 1) + (part === 'mlp' ? this.shape.heads : part)
  }

  /** The destinations of one node: a head's q, k and v, or the MLP's one. */
  inputsOf(layer: number, part: number | 'mlp'): number[] {
    const { heads } = this.shape
    const first = layer * (3 * heads + 1)
    return part === 'mlp' ? [first + 3 * heads] : count(3).map((slot) => first + slot * heads + part)
  }

  /** The layer and part of any source but the input. */
  component(source: number): { layer: number; part: number | 'mlp' } {
    const { heads } = this.shape
    const part = (source - 1) % (heads + 1)
    return { layer: Math.floor((source - 1) / (heads + 1)), part: part === heads ? 'mlp' : part }
  }

  /** A destination reads the sources numbered below this. */
  reach(destination: number): number {
    const { heads, parallel } = this.shape
    const isMlp = destination % (3 * heads + 1) === 3 * heads
    return this.source(Math.floor(destination / (3 * heads + 1)), isMlp && !parallel ? 'mlp' : 0)
  }

  /** An edge's number is its place in a `[destination][source]` table, in which some places are no edge. */
  edge(source: number, destination: number): number {
    return destination * this.sources.length + source
  }

  get tableSize(): number {
    return this.destinations.length * this.sources.length
  }

  edgesInto(destination: number): number[] {
    return count(this.reach(destination)).map((source) => this.edge(source, destination))
  }

  allEdges(): number[] {
    return this.destinations.flatMap((_, destination) => this.edgesInto(destination))
  }

  name(edge: number): string {
    const { length } = this.sources
    return `${this.sources[edge % length]}->${this.destinations[Math.floor(edge / length)]}`
  }

  /** Null where the model has no such edge. */
  find(name: string): number | null {
    const { from, to, slot } = parseEdge(name)
    const source = this.sourceNumbers.get(from)
    const destination = this.destinationNumbers.get(slot ? `${to}<${slot}>` : to)
    if (source === undefined || destination === undefined || source >= this.reach(destination)) return null
    return this.edge(source, destination)
  }
}
