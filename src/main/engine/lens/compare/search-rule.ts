// How the ranks in a prompt's cells become its one rank, and a lane's ranks its figures.
import { InputError } from '@shared/failure'
import type { ProtocolSettings } from '@shared/protocols'
import type { LaneFigures, PromptRanks } from '@shared/results'
import { mean } from '../../stats/mean'
import type { Summary } from './summary'

/** The ranks at one layer of one prompt, over its positions and probes. */
export class Tally {
  best = Infinity
  /** Where the best one is. The last position wins a tie. */
  position = -1
  private logs = 0
  private count = 0

  constructor(readonly layer: number) {}

  add(rank: number, position: number): void {
    if (rank < this.best || (rank === this.best && position > this.position))
      [this.best, this.position] = [rank, position]
    this.logs += Math.log2(rank)
    this.count++
  }

  get meanLog(): number {
    return this.logs / this.count
  }
}

/** For each row, a tally for each layer of the band. */
export type Tallies = { prompt: Tally[]; control: Tally[] }[]

export const gainsOf = (ranks: readonly PromptRanks[]): number[] =>
  ranks.map(({ rank, controlRank }) => Math.log2(controlRank / rank))

const passLimits = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]

export class SearchRule {
  /** The layers that decide a rank. The band's others are only shown. */
  readonly searched: readonly number[]
  readonly averages: boolean

  constructor(
    { search, searchLayer }: ProtocolSettings,
    readonly band: readonly number[],
  ) {
    this.averages = search === 'mean-log'
    this.searched = searchLayer === null ? band : band.filter((layer) => layer === searchLayer)
    if (search !== 'one-layer' && searchLayer !== null) {
      throw new InputError(`The search rule ${search} reads the whole band. Leave its layer out, or choose one-layer.`)
    }
    if (search === 'one-layer' && this.searched.length !== 1) {
      throw new InputError(`The search rule one-layer needs a layer of the band. Choose one of ${band.join(', ')}.`)
    }
  }

  ranks(tallies: Tallies, layers = this.searched): PromptRanks[] {
    const find = (all: Tally[]) => {
      const own = all.filter(({ layer }) => layers.includes(layer))
      const { best, layer, position } = own.reduce((leader, next) => (next.best <= leader.best ? next : leader))
      // Rounded, so that equal ranks average to that very rank.
      const rank = this.averages ? +(2 ** mean(own.map(({ meanLog }) => meanLog))).toPrecision(12) : best
      return { rank, layer, position }
    }
    return tallies.map(({ prompt, control }) => {
      const { rank, ...place } = find(prompt)
      return { rank, controlRank: find(control).rank, ...place }
    })
  }

  /** @param runs one lane, or a Random-J lane's draws */
  figures(runs: readonly Tallies[], summary: Summary): LaneFigures {
    const ranks = runs.map((tallies) => this.ranks(tallies))
    const all = ranks.flat()
    const gainAt = (layer: number) => summary.estimate(runs.map((tallies) => gainsOf(this.ranks(tallies, [layer]))))
    return {
      gain: summary.estimate(ranks.map(gainsOf)),
      byLayer: this.band.map((layer) => ({ layer, gain: gainAt(layer) })),
      passAtK: passLimits.map((k) => ({
        k,
        prompts: all.filter(({ rank }) => rank <= k).length / all.length,
        controls: all.filter(({ controlRank }) => controlRank <= k).length / all.length,
      })),
    }
  }
}
