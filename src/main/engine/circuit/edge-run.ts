// An edge circuit's run, as in MIB:   destination's input = its corrupt input + Σ_{edges in the circuit} what is sent.
// A node that nothing reaches stays the corrupt run's, and one that reaches nothing does not matter. Neither is computed.
import type { EdgeGraph } from '@shared/edge-graph'
import { feedForward, normalise } from '../model/forward/block'
import { attendApart } from '../model/forward/heads-apart'
import type { Model } from '../model/model'
import { range } from '../tensor/shape'
import { concat, constant, type Tensor } from '../tensor/tensor'
import { headsAreCoupled, sentByHeads, type EdgeBase } from './edge-base'

/** 1 at the number of each edge in a circuit. */
export type EdgeTable = Uint8Array

export function edgeTable(graph: EdgeGraph, edges: readonly number[]): EdgeTable {
  const table = new Uint8Array(graph.tableSize)
  for (const edge of edges) table[edge] = 1
  return table
}

/** What is computed as one: an MLP, a head, or a layer of coupled heads. */
export interface Unit {
  sources: number[]
  destinations: number[]
}

export function unitsOf(model: Model, graph: EdgeGraph): Unit[] {
  const heads = range(0, graph.shape.heads)
  const groups = [...(headsAreCoupled(model) ? [heads] : heads.map((head) => [head])), ['mlp' as const]]
  return range(0, graph.shape.layers).flatMap((layer) =>
    groups.map((parts) => ({
      sources: parts.map((part) => graph.source(layer, part)),
      destinations: parts.flatMap((part) => graph.inputsOf(layer, part)),
    })),
  )
}

/** The sources from `first` on that lie on a path from an earlier one to the logits. */
function liveSources(units: readonly Unit[], graph: EdgeGraph, table: EdgeTable, first: number): Set<number> {
  const feeds = (sources: readonly number[], destinations: readonly number[]) =>
    destinations.some((destination) => sources.some((source) => table[graph.edge(source, destination)]))
  const moved = range(0, first)
  const reached = units.filter(({ sources, destinations }) => {
    return sources[0]! >= first && feeds(moved, destinations) && moved.push(...sources)
  })
  const needed = [graph.logits]
  const live = reached
    .reverse()
    .filter(({ sources, destinations }) => feeds(sources, needed) && needed.push(...destinations))
  return new Set(live.flatMap(({ sources }) => sources))
}

interface Sent {
  sources: number[]
  /** `[sources, rows × width]`. */
  values: Tensor
}

/**
 * The final stream at each last position, as one graph.
 * @param known running sums of what the first `count` sources send, which spares computing them. A search from the
 *   logits backwards has them, and its edges come in long runs, each of which is the difference of two sums.
 */
export function runEdges(
  model: Model,
  base: EdgeBase,
  table: EdgeTable,
  known = { count: 1, sums: base.input },
): Tensor {
  const { graph, corrupt, batch, rows } = base
  const { width, heads } = model.architecture
  const live = liveSources(unitsOf(model, graph), graph, table, known.count)
  const has = (source: number, destination: number) => table[graph.edge(source, destination)]!
  const onSum = (source: number, to: number) => has(source, to) - (source + 1 < known.count ? has(source + 1, to) : 0)
  const weightOf = (source: number, to: number) => (source < known.count ? onSum(source, to) : has(source, to))

  const sent: Sent[] = []
  /** All that has been sent so far to some destinations, in one tensor. */
  const pool = (destinations: readonly number[]): Sent => {
    const used = range(0, known.count).filter((source) => source === 0 || destinations.some((to) => onSum(source, to)))
    const parts = [{ sources: used, values: known.sums.gather(-2, used) }, ...sent]
    return {
      sources: parts.flatMap(({ sources }) => sources),
      values: concat(
        -2,
        parts.map(({ values }) => values),
      ),
    }
  }
  const received = (destinations: readonly number[], { sources, values }: Sent) => {
    const weights = destinations.flatMap((to) => sources.map((source) => weightOf(source, to)))
    return constant(weights, [destinations.length, sources.length]).linear(values).reshape(-1, rows.length, width)
  }

  for (const [layer, cached] of corrupt.layers.entries()) {
    const own = range(0, heads).filter((head) => live.has(graph.source(layer, head)))
    const headInputs = range(0, 3).flatMap((slot) => own.map((head) => graph.inputsOf(layer, head)[slot]!))
    const mlpInput = graph.inputsOf(layer, 'mlp')
    const earlier = pool([...headInputs, ...mlpInput])
    let mlpReads = received(mlpInput, earlier)
    if (own.length > 0) {
      const read = received(headInputs, earlier).add(cached.residual.gather(-2, rows))
      const normed = normalise(model, read, model.weights.blocks[layer]!.attentionNorm)
      const part = (slot: number) => normed.slice(-3, slot * own.length, (slot + 1) * own.length)
      const z = attendApart(model, layer, own, { query: part(0), key: part(1), value: part(2) }, batch, cached)
      const values = sentByHeads(model, layer, own, z, cached.z.gather(-3, rows))
      sent.push({ sources: own.map((head) => graph.source(layer, head)), values })
      mlpReads = mlpReads.add(received(mlpInput, sent.at(-1)!))
    }
    if (live.has(graph.source(layer, 'mlp'))) {
      const written = feedForward(model, layer, mlpReads.reshape(-1, width).add(base.mlpInputs[layer]!))
      const values = written.sub(cached.mlp.gather(-2, rows)).reshape(1, -1)
      sent.push({ sources: [graph.source(layer, 'mlp')], values })
    }
  }
  return batch.last.select(received([graph.logits], pool([graph.logits])).reshape(-1, width)).add(corrupt.final)
}
