// The search that every lane and draw goes through: the best rank of a prompt's probes over a band of layers, at the
// last position of the prompt and of its control. A sequence that serves as both is scored once.
import type { RankedLane } from '@shared/results'
import { Batch } from '../model/forward/batch'
import type { Sites } from '../model/forward/block'
import { pack } from '../model/forward/packing'
import { pass } from '../model/forward/pass'
import { embed, requireFinite, scoreAll, scoringSpans } from '../model/forward/vocabulary'
import type { Context } from '../model/model'
import { range, spans } from '../tensor/shape'
import { concat, constant, type Tensor } from '../tensor/tensor'
import { carryAndNorm, rankOf } from './readout'
import { carryUnchanged, type Carry } from '../transport/transport'

export interface Search {
  prompt: number[]
  control: number[]
  probes: number[]
}

/** A sequence, with the searches that read it. */
interface Subject {
  tokens: number[]
  readers: { search: number; side: 'rank' | 'controlRank'; probes: number[] }[]
}

/** Each reader costs a pass over the scores of every row beside it, so a much-used control is listed again. */
const mostReaders = 2

function subjectsOf(searches: readonly Search[]): Subject[] {
  const readings = searches.flatMap(({ prompt, control, probes }, search) => [
    { tokens: prompt, search, probes, side: 'rank' as const },
    { tokens: control, search, probes, side: 'controlRank' as const },
  ])
  return [...Map.groupBy(readings, ({ tokens }) => tokens.join()).values()]
    .flatMap((own) =>
      spans(own.length, mostReaders).map((span) => ({ tokens: own[0]!.tokens, readers: own.slice(...span) })),
    )
    .sort((a, b) => a.tokens.length - b.tokens.length)
}

export class RankSearch {
  private constructor(
    private readonly context: Context,
    private readonly searchCount: number,
    private readonly subjects: Subject[],
    /** For each layer, the stream leaving it at each subject's last position. */
    private readonly states: Tensor[],
  ) {}

  static async prepare(context: Context, searches: readonly Search[]): Promise<RankSearch> {
    const { model, runner } = context
    const { layers, width } = model.info
    const subjects = subjectsOf(searches)
    runner.require(8 * subjects.length * layers * width, `Comparing ${searches.length} prompts`, 'Use fewer prompts.')

    const states = await runner.scoped(async () => {
      const parts: Tensor[][][] = []
      let done = 0
      for (const members of pack(context, subjects, ({ tokens }) => ({ rows: tokens.length, length: tokens.length }))) {
        context.report({ stage: 'Running the prompts', done, total: subjects.length, unit: 'prompts' })
        const sequences = members.map(({ tokens }) => tokens)
        const batch = Batch.whole(model.architecture, sequences)
        const keep = ({ output }: Sites, layer: number) => [layer === layers - 1 ? output : batch.last.select(output)]
        parts.push((await pass(context, batch, embed(model, sequences), { lastOnly: true, keep })).kept)
        done += members.length
      }
      return runner.compute(
        range(0, layers).map((layer) =>
          concat(
            -2,
            parts.map((kept) => kept[layer]![0]!),
          ),
        ),
      )
    })
    return new RankSearch(context, searches.length, subjects, states)
  }

  /** The lane's best ranks, for each search. */
  ranks(layers: readonly number[], carry: Carry): Promise<RankedLane['prompts']> {
    return this.search(layers, (band) => carryAndNorm(this.context, this.states, band, carry))
  }

  /**
   * The same for the logit lane plus the mean of (fitted score − logit score) over the controls.
   * The head is linear, so that shift can be made on the normed vectors.
   */
  shiftedRanks(layers: readonly number[], fitted: Carry): Promise<RankedLane['prompts']> {
    const { context, states, subjects, searchCount } = this
    const uses = subjects.map(
      ({ readers }) => readers.filter(({ side }) => side === 'controlRank').length / searchCount,
    )
    return this.search(layers, async (band) => {
      const byLayer = async (carry: Carry) =>
        (await carryAndNorm(context, states, band, carry)).reshape(band.length, subjects.length, -1)
      const plain = await byLayer(carryUnchanged)
      const shift = constant(uses, [1, subjects.length]).matmul((await byLayer(fitted)).sub(plain))
      return (await context.runner.compute([plain.add(shift).reshape(-1, plain.extent(-1))]))[0]
    })
  }

  private async search(layers: readonly number[], normedOf: (band: number[]) => Promise<Tensor>) {
    const { context, subjects } = this
    const best = range(0, this.searchCount).map(() => ({ rank: Infinity, controlRank: Infinity }))
    const layersAtOnce = context.runner.chunkSize / (subjects.length * context.model.info.width)
    for (const span of spans(layers.length, layersAtOnce)) {
      await context.runner.scoped(async () => {
        const normed = await normedOf(layers.slice(...span))
        for (const [start, end] of scoringSpans(context, normed.extent(0))) {
          const rows = range(start, end).map((row) => subjects[row % subjects.length]!)
          const ranks = await this.rankRows(normed.slice(-2, start, end), rows)
          rows.forEach(({ readers }, row) =>
            readers.forEach(
              ({ search, side }, slot) => (best[search]![side] = Math.min(best[search]![side], ranks[slot]![row]!)),
            ),
          )
        }
      })
    }
    return best
  }

  /** `[reader slot][row]` */
  private async rankRows(normed: Tensor, rows: readonly Subject[]): Promise<Float32Array[]> {
    const scores = scoreAll(this.context.model, normed)
    const slots = rows.reduce((most, { readers }) => Math.max(most, readers.length), 0)
    const ranks = range(0, slots).map((slot) => {
      const probes = rows.map(({ readers }) => (readers[slot] ?? readers[0]!).probes)
      const most = probes.reduce((longest, { length }) => Math.max(longest, length), 0)
      const padded = probes.flatMap((own) => range(0, most).map((index) => own[index] ?? own[0]!))
      return rankOf(scores, scores.pick(constant(padded, [rows.length, most])).reduce('max'))
    })
    const [sums, ...found] = await this.context.runner.read([scores.reduce('sum'), ...ranks])
    requireFinite(sums)
    return found
  }
}
