import { nodePattern, type Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import type { RandomStream } from '../../random/stream'
import { range } from '../tensor/shape'
import type { Pair } from './pairs'

export interface CircuitNode {
  layer: number
  part: number | 'mlp'
  /** Null keeps it at every position. */
  label: string | null
}

export const componentName = ({ layer, part }: Pick<CircuitNode, 'layer' | 'part'>): string =>
  part === 'mlp' ? `m${layer}` : `a${layer}.h${part}`

export const nodeName = (node: CircuitNode): string =>
  componentName(node) + (node.label === null ? '' : `@${node.label}`)

/** The distinct heads and MLPs. */
export const sizeOf = (nodes: readonly CircuitNode[]): number => new Set(nodes.map(componentName)).size

/** Refuses a node that the model lacks, and a label that a prompt lacks. */
export function readNodes({ name, nodes }: Circuit, model: ModelInfo, pairs: readonly Pair[]): CircuitNode[] {
  return nodes.map((text) => {
    const { layer, head, mlp, label = null } = nodePattern.exec(text)!.groups!
    const node: CircuitNode = { layer: Number(layer ?? mlp), part: head === undefined ? 'mlp' : Number(head), label }
    if (node.layer >= model.layers || (node.part !== 'mlp' && node.part >= model.heads)) {
      throw new InputError(
        `The circuit "${name}" has ${text}, but this model has layers 0–${model.layers - 1} and heads ` +
          `0–${model.heads - 1}. Use a circuit that was made for this model.`,
      )
    }
    const lacking = label !== null && pairs.find(({ positions }) => !Object.hasOwn(positions, label))
    if (lacking) {
      throw new InputError(
        `The circuit "${name}" has ${text}, but row ${lacking.row} has no position "${label}" (it has ` +
          `${Object.keys(lacking.positions).join(', ')}). Add it to the row's "positions", or drop the label.`,
      )
    }
    return node
  })
}

/** The same circuit with each head moved to a random head, and each MLP to a random MLP. */
export function randomLike(nodes: readonly CircuitNode[], model: ModelInfo, stream: RandomStream): CircuitNode[] {
  const layers = range(0, model.layers)
  const heads = stream.sample(layers.flatMap((layer) => range(0, model.heads).map((part) => ({ layer, part }))))
  const mlps = stream.sample(layers.map((layer) => ({ layer, part: 'mlp' as const })))
  const moved = new Map<string, Pick<CircuitNode, 'layer' | 'part'>>()
  return nodes.map((node) => {
    const name = componentName(node)
    if (!moved.has(name)) moved.set(name, (node.part === 'mlp' ? mlps : heads).pop()!)
    return { ...moved.get(name)!, label: node.label }
  })
}
