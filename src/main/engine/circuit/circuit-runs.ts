// Circuits, run on one batch of pairs. An ablated head ignores its context, and an MLP has none, so a node circuit's
// run equals the empty circuit's at every position where it keeps nothing. Only its own positions are computed.
import type { CircuitNode } from '@shared/circuits'
import type { EditableSite } from '../model/forward/block'
import { trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { range } from '../tensor/shape'
import { edgeTable, runEdges } from './edge-run'
import type { Members } from './members'
import type { PairRuns } from './pair-runs'
import { tokensOf, type Pair } from './pairs'
import { baseSites, blend, runVariants, type Runs, type Variant } from './patcher'
import { scoreEach, type Scorer } from './scorer'
import type { Advance } from './walk'

type Nodes = readonly CircuitNode[]
/** A variant without its prompt. Null where it would equal the base. */
type Change = Omit<Variant, 'prompt'> | null

/** Where some nodes lie in one prompt. */
function place(nodes: Nodes, pair: Pair) {
  const byLayer = Map.groupBy(nodes, ({ layer }) => layer)
  const at = (label: string | null) => (label === null ? [...pair.clean.keys()] : [pair.positions[label]!])
  return {
    firstLayer: Math.min(...byLayer.keys()),
    positions: [...new Set(nodes.flatMap(({ label }) => at(label)))].sort((a, b) => a - b),
    has: (site: EditableSite, layer: number, position: number, head: number) =>
      byLayer
        .get(layer)
        ?.some(
          ({ part, label }) =>
            (site === 'z' ? part === head : site === 'mlp' && part === 'mlp') &&
            (label === null || pair.positions[label] === position),
        ),
  }
}

/** Resampling replaces a value by itself until the two prompts differ. */
const firstAblated = ({ ablation }: PairRuns, pair: Pair) => (ablation === 'resample' ? pair.firstDifference : 0)

/** Members are live, and what the others write comes from `outside`. */
function sourceFor({ nodes, keepMlps }: Members, pair: Pair, outside: 'base' | 'donor'): Variant['source'] {
  const { has } = place(nodes, pair)
  return (site, ...at) => ((site === 'z' || (site === 'mlp' && !keepMlps)) && !has(site, ...at) ? outside : 'live')
}

/** A circuit as a change to the empty circuit's run. */
function keeping(circuit: Members, pair: Pair, from: number): Change {
  const { firstLayer, positions } = place(circuit.nodes, pair)
  const own = positions.filter((position) => position >= from)
  if (own.length === 0) return null
  const source = sourceFor(circuit, pair, 'base')
  return { firstLayer, positions: [...new Set([...own, pair.clean.length - 1])], source }
}

/** The nodes are the donor's, and the rest follows from them. */
function replacing(nodes: Nodes, pair: Pair, from: number): Change {
  const { firstLayer, positions, has } = place(nodes, pair)
  const first = positions.find((position) => position >= from)
  if (first === undefined) return null
  return { firstLayer, positions: range(first, pair.clean.length), source: (...at) => (has(...at) ? 'donor' : 'live') }
}

/** `[item][prompt]`: the score of each item's change to the base. */
async function scoreChanges<Item, Score>(
  context: Context,
  runs: Runs & { pairs: readonly Pair[] },
  items: readonly Item[],
  changeOf: (item: Item, pair: Pair) => Change,
  score: Scorer<Score>,
  advance: Advance,
): Promise<Score[][]> {
  const unchanged = await scoreEach(score, runs.base)
  const scores = items.map(() => [...unchanged])
  const variants = items.flatMap((item, index) =>
    runs.pairs.flatMap((pair, prompt) => {
      const change = changeOf(item, pair)
      return change ? [{ ...change, prompt, index }] : []
    }),
  )
  const found = await runVariants(context, runs, variants, score, (fraction) => advance(fraction))
  variants.forEach(({ index, prompt }, variant) => (scores[index]![prompt] = found[variant]!))
  return scores
}

/** `[circuit][prompt]`: the clean prompts with everything outside each circuit ablated. */
export async function scoreCircuits<Score>(
  context: Context,
  runs: PairRuns,
  circuits: readonly Members[],
  score: Scorer<Score>,
  advance: Advance = () => {},
): Promise<Score[][]> {
  const { pairs } = runs
  const scores = new Map<Members, Score[]>()
  for (const [keepMlps, base] of runs.empty) {
    const own = circuits.filter((circuit) => !circuit.edges && circuit.keepMlps === keepMlps)
    const changeOf = (circuit: Members, pair: Pair) => keeping(circuit, pair, firstAblated(runs, pair))
    const onward = (part: number) => advance((scores.size + part * own.length) / circuits.length)
    const found = await scoreChanges(context, { base, pairs }, own, changeOf, score, onward)
    own.forEach((circuit, index) => scores.set(circuit, found[index]!))
  }
  for (const circuit of circuits.filter(({ edges }) => edges)) {
    await context.runner.scoped(async () => {
      const table = edgeTable(runs.edges!.graph, circuit.edges!)
      const [final] = await context.runner.compute([runEdges(context.model, runs.edges!, table)])
      scores.set(circuit, await scoreEach(score, { final }))
    })
    advance(scores.size / circuits.length)
  }
  return circuits.map((circuit) => scores.get(circuit)!)
}

/** `[set][prompt]`: the corrupt prompts with each set of nodes patched together from the clean ones. */
export function scorePatched<Score>(
  context: Context,
  { pairs, clean, corrupt }: PairRuns,
  sets: readonly Nodes[],
  score: Scorer<Score>,
  advance: Advance,
): Promise<Score[][]> {
  const changeOf = (nodes: Nodes, pair: Pair) => replacing(nodes, pair, pair.firstDifference)
  return scoreChanges(context, { base: corrupt, donor: clean, pairs }, sets, changeOf, score, advance)
}

/** What an empty circuit writes is the ablation's replacement for every node that it does not keep. */
const replacementsIn = (run: Runs['base']) => ({ layers: run.layers.map(({ z, mlp }) => ({ z, mlp })) })

/** The whole model with only these nodes ablated. */
export async function scoreKnockout<Score>(context: Context, runs: PairRuns, nodes: Nodes, score: Scorer<Score>) {
  const { pairs } = runs
  const base = await trace(context, tokensOf(pairs, 'clean'), baseSites)
  const donor = replacementsIn(runs.empty.get(false)!)
  const changeOf = (own: Nodes, pair: Pair) => replacing(own, pair, firstAblated(runs, pair))
  return (await scoreChanges(context, { base, donor, pairs }, [nodes], changeOf, score, () => {}))[0]!
}

/** `[removal][prompt]`: a node circuit less each of some sets of its nodes, run from the first layer that changes. */
export async function scoreRemovals<Score>(
  context: Context,
  runs: PairRuns,
  circuit: Members,
  removals: readonly Nodes[],
  score: Scorer<Score>,
  advance: Advance,
): Promise<Score[][]> {
  const { pairs } = runs
  const empty = runs.empty.get(circuit.keepMlps)!
  const whole = pairs.map((pair, prompt) => ({
    prompt,
    firstLayer: 0,
    positions: [],
    source: sourceFor(circuit, pair, 'base'),
  }))
  const base = await trace(context, tokensOf(pairs, 'clean'), baseSites, blend({ base: empty }, whole))
  const changeOf = (removed: Nodes, pair: Pair): Change => {
    const reach = replacing(removed, pair, firstAblated(runs, pair))
    const rest = { ...circuit, nodes: circuit.nodes.filter((node) => !removed.includes(node)) }
    return reach && { ...reach, source: sourceFor(rest, pair, 'donor') }
  }
  return scoreChanges(context, { base, donor: replacementsIn(empty), pairs }, removals, changeOf, score, advance)
}
