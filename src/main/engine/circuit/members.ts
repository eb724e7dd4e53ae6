// A circuit as the engine runs it, checked against the model and the prompts.
import { createHash } from 'node:crypto'
import { componentName, nodeName, parseNode, type Circuit, type CircuitNode } from '@shared/circuits'
import type { Ablation } from '@shared/circuits'
import { EdgeGraph } from '@shared/edge-graph'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { RandomStream } from '../../random/stream'
import type { Model } from '../model/model'
import { range } from '../tensor/shape'
import type { Pair } from './pairs'

export interface Members {
  keepMlps: boolean
  nodes: readonly CircuitNode[]
  /** By their numbers in the model's graph. They make it an edge circuit, which has no `nodes`. */
  edges?: readonly number[]
}

export function graphOf({ info, architecture }: Pick<Model, 'info' | 'architecture'>): EdgeGraph {
  const { layers, heads, width } = info
  return new EdgeGraph({ layers, heads, width, parallel: architecture.parallel })
}

export const edgeMembers = (edges: readonly number[]): Members => ({ keepMlps: false, nodes: [], edges })

export const namesOf = ({ nodes, edges }: Members, graph: EdgeGraph): Pick<Circuit, 'nodes' | 'edges'> => ({
  nodes: nodes.map(nodeName),
  ...(edges && { edges: edges.map((edge) => graph.name(edge)) }),
})

/** What a circuit's `foundOn` holds for a prompt. */
export const promptHash = ({ text }: Pair): string => createHash('sha256').update(text).digest('hex').slice(0, 12)

/** Why these prompts or this ablation cannot score a circuit, if so. */
export function unfitness({ name, nodes, edges }: Circuit, pairs: readonly Pair[], ablation: Ablation): string | null {
  if (edges && ablation !== 'resample') {
    return `The circuit "${name}" has edges, and an edge outside a circuit carries the corrupt run. Use resample ablation for it.`
  }
  for (const text of nodes) {
    const { label } = parseNode(text)
    const lacking = label !== null && pairs.find(({ positions }) => !Object.hasOwn(positions, label))
    if (!lacking) continue
    return (
      `The circuit "${name}" has ${text}, but row ${lacking.row} has no position "${label}" (it has ` +
      `${Object.keys(lacking.positions).join(', ')}). Add it to the row's "positions", or drop the label.`
    )
  }
  return null
}

/** Refuses what the model lacks, and what these prompts or this ablation cannot score. */
export function readMembers(circuit: Circuit, model: Model, pairs: readonly Pair[], ablation: Ablation): Members {
  const { layers, heads } = model.info
  const refuse = (text: string, more = ''): never => {
    throw new InputError(
      `The circuit "${circuit.name}" has ${text}, but this model has layers 0–${layers - 1} and heads ` +
        `0–${heads - 1}${more}. Use a circuit that was made for this model.`,
    )
  }
  const graph = graphOf(model)
  const edges = circuit.edges?.map(
    (text) => graph.find(text) ?? refuse(text, ', and an edge must end at a later part than it starts from'),
  )
  const nodes = circuit.nodes.map((text) => {
    const node = parseNode(text)
    return node.layer >= layers || (node.part !== 'mlp' && node.part >= heads) ? refuse(text) : node
  })
  const fault = unfitness(circuit, pairs, ablation)
  if (fault) throw new InputError(fault)
  return edges ? edgeMembers([...new Set(edges)]) : { keepMlps: circuit.keepMlps, nodes }
}

/** The same circuit with each head moved to a random head, and each MLP to a random MLP. */
function moved(nodes: readonly CircuitNode[], model: ModelInfo, stream: RandomStream): CircuitNode[] {
  const layers = range(0, model.layers)
  const heads = stream.sample(layers.flatMap((layer) => range(0, model.heads).map((part) => ({ layer, part }))))
  const mlps = stream.sample(layers.map((layer) => ({ layer, part: 'mlp' as const })))
  const places = new Map<string, Pick<CircuitNode, 'layer' | 'part'>>()
  return nodes.map((node) => {
    const name = componentName(node)
    if (!places.has(name)) places.set(name, (node.part === 'mlp' ? mlps : heads).pop()!)
    return { ...places.get(name)!, label: node.label }
  })
}

/** A random circuit with the same size, position labels and `keepMlps`. */
export function randomLike({ keepMlps, nodes, edges }: Members, model: Model, stream: RandomStream): Members {
  if (edges) return edgeMembers(stream.sample(graphOf(model).allEdges(), edges.length))
  return { keepMlps, nodes: moved(nodes, model.info, stream) }
}

export const emptyLike = ({ keepMlps, edges }: Members): Members => (edges ? edgeMembers([]) : { keepMlps, nodes: [] })
