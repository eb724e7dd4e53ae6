// ACDC (Conmy et al. 2023): from the logits backwards, take each edge out, and put it back only if the metric misses it.
// Everything before the destination under test is still whole, so a trial starts there, from the clean run.
import { InputError } from '@shared/failure'
import { RandomStream } from '../../../random/stream'
import { trace } from '../../model/forward/trace'
import type { Context } from '../../model/model'
import { range } from '../../tensor/shape'
import { constant } from '../../tensor/tensor'
import { edgeBaseOf, sentWhenClean } from '../edge-base'
import { edgeTable, runEdges, unitsOf, type EdgeTable } from '../edge-run'
import { meanOf } from '../figures'
import { graphOf } from '../members'
import { batchPairs, tokensOf, type Pair } from '../pairs'
import { baseSites } from '../patcher'
import { metricOf, metricScorer, scoreEach } from '../scorer'
import { byAbsoluteScore, nothingToFind, type Method } from './ranking'

/** Thousands of trials read every prompt's cached runs, so all are held at once, and there is a limit to them. */
const mostBatches = 3

function promptsToHold(context: Context, pairs: Pair[], seed: number): Pair[] {
  const shuffled = new RandomStream(seed, 'acdc').sample(pairs)
  const tooMany = range(2, pairs.length + 1).find(
    (count) => batchPairs(context, shuffled.slice(0, count), true).length > mostBatches,
  )
  return tooMany ? shuffled.slice(0, tooMany - 1) : pairs
}

async function holdBatch(context: Context, pairs: Pair[], metric: Parameters<typeof metricScorer>[1]) {
  const { model, runner } = context
  const corrupt = await trace(context, tokensOf(pairs, 'corrupt'), baseSites)
  const base = await edgeBaseOf(context, pairs, corrupt)
  const { length } = base.graph.sources
  const upTo = range(0, length * length).map((place) => Number(place % length <= Math.floor(place / length)))
  const { sums, final } = await runner.scoped(async () => {
    const clean = await trace(context, tokensOf(pairs, 'clean'), ['z', 'mlp'])
    const sent = sentWhenClean(model, base.input, clean, corrupt, base.rows)
    return { sums: (await runner.compute([constant(upTo, [length, length]).linear(sent)]))[0], final: clean.final }
  })
  const score = await metricScorer(context, metric, pairs, final)
  return {
    clean: await scoreEach(score, { final }),
    corrupt: await scoreEach(score, corrupt),
    /** @param count how many sources are still whole */
    run: (table: EdgeTable, count: number) =>
      runner.scoped(async () => {
        const [stream] = await runner.compute([runEdges(model, base, table, { count, sums })])
        return scoreEach(score, { final: stream })
      }),
  }
}

export const acdc: Method = (context, space, given, { metric, threshold, seed }) =>
  context.runner.scoped(async () => {
    const pairs = promptsToHold(context, given, seed)
    const batches: Awaited<ReturnType<typeof holdBatch>>[] = []
    for (const batch of batchPairs(context, pairs, true)) batches.push(await holdBatch(context, batch, metric))
    const [full, corrupt] = (['clean', 'corrupt'] as const).map((side) =>
      meanOf(batches.flatMap((batch) => batch[side]).map(metricOf)),
    ) as [number, number]
    if (full === corrupt) throw new InputError(nothingToFind)

    const graph = graphOf(context.model)
    const table = edgeTable(graph, space.items)
    const scores = new Float64Array(graph.tableSize)
    const logits = { sources: [graph.sources.length], destinations: [graph.logits] }
    const units = [...unitsOf(context.model, graph), logits].reverse()
    let present = full
    for (const [done, unit] of units.entries()) {
      const isRead = unit.sources.some((from) => graph.destinations.some((_, to) => table[graph.edge(from, to)]))
      const edges = unit.destinations.flatMap((destination) => graph.edgesInto(destination).reverse())
      for (const [tried, edge] of edges.entries()) {
        table[edge] = 0
        if (unit !== logits && !isRead) continue
        context.report({
          stage: 'Testing edges',
          done: done + tried / edges.length,
          total: units.length,
          unit: 'steps',
        })
        const found = []
        for (const batch of batches) found.push(...(await batch.run(table, unit.sources[0]!)))
        const without = meanOf(found.map(metricOf))
        const loss = (present - without) / (full - corrupt)
        // A margin that grows has left the model as surely as one that shrinks. A KL that shrinks has not.
        scores[edge] = metric === 'kl' ? Math.max(0, loss) : loss
        if (Math.abs(scores[edge]!) >= threshold) table[edge] = 1
        else present = without
      }
    }
    const message = `ACDC holds all its prompts in memory, so it used ${pairs.length} of the ${given.length} finding prompts, chosen by seed.`
    return {
      ...byAbsoluteScore(space, scores),
      size: space.items.filter((edge) => table[edge]).length,
      ...(pairs !== given && { used: { pairs, flag: { code: 'fewer-prompts', message } } }),
    }
  })
