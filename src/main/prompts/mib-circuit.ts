// The circuit JSON of the MIB benchmark and the EAP-IG library: every node and edge of a model, each marked in or out.
import { componentsOf, nodePattern, parseEdge, type Circuit } from '@shared/circuits'
import { EdgeGraph, type GraphShape } from '@shared/edge-graph'
import { InputError } from '@shared/failure'
import { z } from 'zod'
import { isObject, type JsonObject } from '../files/json'
import { quote } from './row-faults'

const entries = z
  .record(
    z.string(),
    z.object({ in_graph: z.boolean(), score: z.number().nullish(), neurons: z.array(z.coerce.boolean()).nullish() }),
  )
  .default({})
const mibSchema = z.object({ nodes: entries, edges: entries })

export const isMib = (value: JsonObject): boolean => isObject(value.nodes) || isObject(value.edges)

/** A file that marks nodes but no edge is a node circuit. Scores keep the file's own sign. */
export function fromMib(value: JsonObject, path: string): Partial<Circuit> {
  const { data, error } = mibSchema.safeParse(value)
  if (!data) {
    const [{ path: keys, message }] = error.issues as [z.core.$ZodIssue]
    throw new InputError(`${path} is not a MIB circuit. At ${keys.map(quote).join(', ')}: ${message}. Export it again.`)
  }
  const marked = (all: typeof data.nodes) => Object.entries(all).filter(([, { in_graph }]) => in_graph)
  if (marked(data.nodes).some(([, { neurons }]) => neurons?.includes(false))) {
    throw new InputError(
      `${path} keeps single neurons, and Lensbench scores whole nodes and edges. Export it with those.`,
    )
  }
  const edges = marked(data.edges)
  const kept = edges.length > 0 ? edges : marked(data.nodes).filter(([name]) => name !== 'input' && name !== 'logits')
  if (kept.length === 0) {
    throw new InputError(
      `${path} marks no edge and no node as "in_graph". Choose a circuit from its scores, and save it again.`,
    )
  }
  const scores = kept.flatMap(([name, { score }]) => (score ? [[name, score] as const] : []))
  return {
    [edges.length > 0 ? 'edges' : 'nodes']: kept.map(([name]) => name),
    ...(scores.length > 0 && { scores: Object.fromEntries(scores) }),
  }
}

/**
 * A node circuit becomes all the edges among its nodes, the input and the logits.
 * @param edgeScores for every edge of the model, in the graph's order, where a discovery gave them
 */
export function toMib(circuit: Circuit, shape: GraphShape, edgeScores?: readonly number[] | null): object {
  const refuse = (cause: string) => {
    throw new InputError(`The circuit ${quote(circuit.name)} has ${cause}`)
  }
  const labelled = circuit.nodes.find((node) => node.includes('@'))
  if (labelled)
    refuse(`${labelled}, and MIB's format has no positions. Save it in Lensbench's format, or drop the labels.`)
  const graph = new EdgeGraph(shape)
  const nodes = [...graph.sources, 'logits']
  const foreign =
    circuit.edges?.find((name) => graph.find(name) === null) ?? circuit.nodes.find((name) => !nodes.includes(name))
  if (foreign) refuse(`${foreign}, which this model lacks. Use the model that it was made for.`)

  const isMlp = (name: string) => nodePattern.exec(name)?.groups!.mlp !== undefined
  const inside = new Set([
    'input',
    'logits',
    ...componentsOf(circuit),
    ...nodes.filter((name) => circuit.keepMlps && isMlp(name)),
  ])
  const listed = new Set(circuit.edges)
  const edges = graph.allEdges().map((edge, index) => {
    const name = graph.name(edge)
    const { from, to } = parseEdge(name)
    const score = edgeScores?.[index] ?? circuit.scores?.[name] ?? 0
    return [name, { score, in_graph: circuit.edges ? listed.has(name) : inside.has(from) && inside.has(to) }]
  })
  return {
    cfg: { n_layers: shape.layers, n_heads: shape.heads, parallel_attn_mlp: shape.parallel, d_model: shape.width },
    nodes: Object.fromEntries(nodes.map((name) => [name, { in_graph: inside.has(name) }])),
    edges: Object.fromEntries(edges),
  }
}
