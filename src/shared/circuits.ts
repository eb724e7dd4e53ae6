import { z } from 'zod'

/** `a9.h9@end`, `a5.h5` or `m0@S2`. */
export const nodePattern = /^(?:a(?<layer>\d+)\.h(?<head>\d+)|m(?<mlp>\d+))(?:@(?<label>(?!.*->).+))?$/
/** MIB's names: `input->m0`, `a5.h5->a8.h6<v>` or `m11->logits`. */
export const edgePattern = /^(?<from>input|a\d+\.h\d+|m\d+)->(?<to>a\d+\.h\d+(?=<)|m\d+$|logits$)(?:<(?<slot>[qkv])>)?$/
/** Where a path ends: `logits`, or a head's input, such as `a8.h6<v>`. */
export const receiverPattern = /^(?:logits|a(?<layer>\d+)\.h(?<head>\d+)<(?<slot>[qkv])>)$/

export const circuitSchema = z.object({
  name: z.string().min(1),
  keepMlps: z.boolean().default(false),
  nodes: z.array(z.string().regex(nodePattern, 'write a node as a9.h9, m0 or a9.h9@end')).default([]),
  /** These make it an edge circuit, which has no `nodes` and no `keepMlps`. */
  edges: z.array(z.string().regex(edgePattern, 'write an edge as a5.h5->a8.h6<v>, input->m0 or m9->logits')).optional(),
  /** For its nodes or edges, from the method that found it. Positive is helpful. */
  scores: z.record(z.string(), z.number()).optional(),
  /** Where it was published, or how it was found. */
  source: z.string().optional(),
  /** The hub id of the model that it was found in. */
  model: z.string().optional(),
  /** A hash of each prompt that it was found on, so that a score on those can be marked as in-sample. */
  foundOn: z.array(z.string()).optional(),
})
export type Circuit = z.infer<typeof circuitSchema>

/** A circuit as a file gave it. Where `unsigned`, its scores mean nothing until the user says which sign is helpful. */
export interface OpenedCircuit {
  circuit: Circuit
  unsigned: boolean
}

export const circuitFormats = ['lensbench', 'mib'] as const
export type CircuitFormat = (typeof circuitFormats)[number]

/** Which sign a file gives to the scores of helpful edges. Tools differ. */
export const helpfulSigns = ['positive', 'negative'] as const
export type HelpfulSign = (typeof helpfulSigns)[number]

export const ablations = ['resample', 'mean', 'zero'] as const
export type Ablation = (typeof ablations)[number]

/** Those with a column for each head. `heads` is a head's z. */
export const headSites = ['heads', 'queries', 'keys', 'values', 'patterns'] as const
export const patchSites = [...headSites, 'attention', 'mlps', 'residual'] as const
export type PatchSites = (typeof patchSites)[number]

/** Patch all positions at once, each position by itself, or each labelled one. */
export const patchPlaces = ['all', 'position', 'label'] as const
export type PatchPlaces = (typeof patchPlaces)[number]

export const directions = ['clean-to-corrupt', 'corrupt-to-clean'] as const
export type Direction = (typeof directions)[number]

export const metrics = ['logit-diff', 'prob-diff', 'kl'] as const
export type Metric = (typeof metrics)[number]

export const edgeMethods = ['acdc', 'eap', 'eap-ig'] as const
export const discoveryMethods = ['top-k', 'greedy', ...edgeMethods] as const
export type DiscoveryMethod = (typeof discoveryMethods)[number]

export interface CircuitNode {
  layer: number
  part: number | 'mlp'
  /** Null keeps it at every position. */
  label: string | null
}

export function parseNode(text: string): CircuitNode {
  const { layer, head, mlp, label = null } = nodePattern.exec(text)!.groups!
  return { layer: Number(layer ?? mlp), part: head === undefined ? 'mlp' : Number(head), label }
}

export const componentName = ({ layer, part }: Pick<CircuitNode, 'layer' | 'part'>): string =>
  part === 'mlp' ? `m${layer}` : `a${layer}.h${part}`

export const nodeName = (node: CircuitNode): string =>
  componentName(node) + (node.label === null ? '' : `@${node.label}`)

/** `from` is `input`, a head or an MLP. `to` is a head, which has a `slot`, an MLP or `logits`. */
export function parseEdge(text: string): { from: string; to: string; slot: 'q' | 'k' | 'v' | null } {
  const { from, to, slot = null } = edgePattern.exec(text)!.groups!
  return { from: from!, to: to!, slot: slot as 'q' | 'k' | 'v' | null }
}

/** The distinct heads and MLPs that a circuit lists, or that its edges join. */
export function componentsOf({ nodes, edges }: Pick<Circuit, 'nodes' | 'edges'>): string[] {
  const ends = edges?.map(parseEdge).flatMap(({ from, to }) => [from, to])
  return [...new Set(ends?.filter((end) => nodePattern.test(end)) ?? nodes.map(parseNode).map(componentName))]
}

export const circuitSize = (circuit: Pick<Circuit, 'nodes' | 'edges'>): number =>
  circuit.edges ? new Set(circuit.edges).size : componentsOf(circuit).length

/** With helpful scores positive, or with no scores where their sign is not known. */
export function signed({ circuit, unsigned }: OpenedCircuit, helpful?: HelpfulSign): Circuit {
  if (!unsigned || helpful === 'positive') return circuit
  const { scores = {}, ...rest } = circuit
  if (!helpful) return rest
  return { ...rest, scores: Object.fromEntries(Object.entries(scores).map(([name, score]) => [name, -score])) }
}
