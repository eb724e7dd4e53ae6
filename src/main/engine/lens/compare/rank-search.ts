// The search that every lane and draw goes through: each probe's rank at every layer of a band, and at the chosen
// positions of its prompt and its control. A state that several probes read is scored once.
import { Batch } from '../../model/forward/batch'
import type { Sites } from '../../model/forward/block'
import { pack } from '../../model/forward/packing'
import { pass } from '../../model/forward/pass'
import { embed, finalNorm, requireFinite, scoreAll, scoringSpans } from '../../model/forward/vocabulary'
import type { Context } from '../../model/model'
import { range, spans } from '../../tensor/shape'
import { concat, constant, type Tensor } from '../../tensor/tensor'
import { carryUnchanged, type Carry } from '../../transport/transport'
import { rankOf, tokenTable } from '../readout'
import { Tally, type Tallies } from './search-rule'

export interface Side {
  tokens: number[]
  positions: number[]
}

export interface Search {
  prompt: Side
  control: Side
  /** Each is ranked by the best of its tokens. */
  probes: number[][]
}

/** One probe, looked for in one state. */
interface Reader {
  state: number
  search: number
  side: 'prompt' | 'control'
  position: number
  tokens: number[]
}

/** Each reader costs a pass over the scores of every row beside it, so a much-read state is listed again. */
const mostReaders = 8

/** Each different sequence once, shortest first, with the row among the states of each position that is read. */
function subjectsOf(searches: readonly Search[]) {
  const sides = searches.flatMap(({ prompt, control }) => [prompt, control])
  const groups = [...Map.groupBy(sides, ({ tokens }) => tokens.join()).values()]
  let count = 0
  const subjects = groups
    .sort(([a], [b]) => a!.tokens.length - b!.tokens.length)
    .map((own) => {
      const positions = new Set(own.flatMap((side) => side.positions))
      return { sides: own, tokens: own[0]!.tokens, states: new Map([...positions].map((place) => [place, count++])) }
    })
  return { subjects, count }
}

export class RankSearch {
  private constructor(
    private readonly context: Context,
    private readonly searchCount: number,
    /** The readers of each row that is scored, those with the fewest first. */
    private readonly rows: Reader[][],
    /** For each layer, the stream leaving it at each place that is read. */
    private readonly states: Tensor[],
  ) {}

  static async prepare(context: Context, searches: readonly Search[]): Promise<RankSearch> {
    const { model, runner } = context
    const { layers, width } = model.info
    const { subjects, count } = subjectsOf(searches)
    runner.require(8 * count * layers * width, `Reading ${count} positions`, 'Use fewer prompts or positions.')

    const states = await runner.scoped(async () => {
      const parts: Tensor[][][] = []
      let done = 0
      for (const members of pack(context, subjects, ({ tokens }) => ({ rows: tokens.length, length: tokens.length }))) {
        context.report({ stage: 'Running the prompts', done, total: subjects.length, unit: 'prompts' })
        const sequences = members.map(({ tokens }) => tokens)
        const batch = Batch.whole(model.architecture, sequences)
        const starts = batch.all.rows.flatMap(({ position }, row) => (position === 0 ? [row] : []))
        const read = members.flatMap((own, index) => [...own.states.keys()].map((place) => starts[index]! + place))
        const keep = ({ output }: Sites) => [output.gather(-2, read)]
        const { output, kept } = await pass(context, batch, embed(model, sequences), { keep })
        runner.release([output])
        parts.push(kept)
        done += members.length
      }
      const piecesOf = (layer: number) => parts.map((kept) => kept[layer]![0]!)
      return runner.compute(range(0, layers).map((layer) => concat(-2, piecesOf(layer))))
    })

    const statesOf = new Map(subjects.flatMap(({ sides, states }) => sides.map((side) => [side, states])))
    const readers = searches.flatMap((own, search) =>
      (['prompt', 'control'] as const).flatMap((side) =>
        own[side].positions.flatMap((position) => {
          const state = statesOf.get(own[side])!.get(position)!
          return own.probes.map((tokens): Reader => ({ state, search, side, position, tokens }))
        }),
      ),
    )
    const rows = [...Map.groupBy(readers, ({ state }) => state).values()]
      .flatMap((own) => spans(own.length, mostReaders).map((span) => own.slice(...span)))
      .sort((a, b) => a.length - b.length)
    return new RankSearch(context, searches.length, rows, states)
  }

  ranks(layers: readonly number[], carry: Carry): Promise<Tallies> {
    return this.search(layers, (layer) => this.normed(layer, carry))
  }

  /**
   * The same for the logit lane plus the mean of (fitted score − logit score) over the controls' positions.
   * The head is linear, so that shift can be made on the normed vectors.
   */
  shiftedRanks(layers: readonly number[], fitted: Carry): Promise<Tallies> {
    // A position counts once for each row that it is the control of, however many probes that row has.
    const controls = this.rows.flat().filter(({ side }) => side === 'control')
    const uses = new Map(controls.map(({ search, position, state }) => [`${search} ${position}`, state]))
    const counts = new Float32Array(this.states[0]!.extent(0))
    for (const state of uses.values()) counts[state]!++
    const shares = constant(
      counts.map((count) => count / uses.size),
      [1, counts.length],
    )
    return this.search(layers, (layer) => {
      const plain = this.normed(layer, carryUnchanged)
      return plain.add(shares.matmul(this.normed(layer, fitted).sub(plain)))
    })
  }

  private normed(layer: number, carry: Carry): Tensor {
    return finalNorm(this.context.model, carry(layer, this.states[layer]!))
  }

  private async search(layers: readonly number[], normedAt: (layer: number) => Tensor): Promise<Tallies> {
    const { context, rows } = this
    const { runner, model } = context
    const blank = () => layers.map((layer) => new Tally(layer))
    const tallies = range(0, this.searchCount).map(() => ({ prompt: blank(), control: blank() }))
    for (const [first, last] of spans(layers.length, runner.chunkSize / this.states[0]!.size)) {
      const depth = last - first
      await runner.scoped(async () => {
        const parts: Tensor[] = []
        for (const layer of layers.slice(first, last)) parts.push(...(await runner.compute([normedAt(layer)])))
        const [normed] = await runner.compute([concat(-1, parts).reshape(-1, model.info.width)])
        for (const span of scoringSpans(context, rows.length * depth)) {
          const cells = range(...span).map((cell) => ({ readers: rows[Math.floor(cell / depth)]!, step: cell % depth }))
          const chosen = cells.map(({ readers, step }) => readers[0]!.state * depth + step)
          const ranks = await this.rank(normed.gather(-2, chosen), cells)
          cells.forEach(({ readers, step }, row) =>
            readers.forEach(({ search, side, position }, slot) =>
              tallies[search]![side][first + step]!.add(ranks[slot]![row]!, position),
            ),
          )
        }
      })
    }
    return tallies
  }

  /** `[reader][cell]` */
  private async rank(normed: Tensor, cells: readonly { readers: Reader[] }[]): Promise<Float32Array[]> {
    const scores = scoreAll(this.context.model, normed)
    const ranks = cells.at(-1)!.readers.map((_, slot) => {
      const tokens = tokenTable(cells.map(({ readers }) => (readers[slot] ?? readers[0]!).tokens))
      return rankOf(scores, scores.pick(tokens).reduce('max'))
    })
    const [sums, ...found] = await this.context.runner.read([scores.reduce('sum'), ...ranks])
    requireFinite(sums)
    return found
  }
}
