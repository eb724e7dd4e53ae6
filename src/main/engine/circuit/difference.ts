import { componentsOf } from '@shared/circuits'
import type { CircuitDifference, Interval, ScoredCircuit, ScoredPrompt } from '@shared/results'
import { Resampler } from '../stats/resampler'
import { minus } from './figures'

export interface CircuitPair {
  prompts: ScoredPrompt[]
  first: ScoredCircuit
  second: ScoredCircuit
  seed: number
}

export const intervalWords = (interval: Interval | null): string =>
  interval ? ` (95% interval ${interval.map((end) => end.toFixed(2)).join(' to ')})` : ''

/** Two rows of one leaderboard. Both are resampled together, so what the prompts share cancels. */
export function differenceOf({ prompts, first, second, seed }: CircuitPair): CircuitDifference {
  const templates = prompts.map(({ template }) => template)
  const full = prompts.map(({ fullLogitDiff }) => fullLogitDiff)
  const difference = new Resampler(templates, seed).ratio(minus(first.byPrompt, second.byPrompt), full)
  const [own, other] = [componentsOf({ nodes: first.nodes }), componentsOf({ nodes: second.nodes })]
  const sharedNodes = own.filter((node) => other.includes(node))
  const otherEdges = new Set(second.edges)

  const { value, interval, unstable } = difference
  const clear = !unstable && interval !== null && (interval[0] > 0 || interval[1] < 0)
  const sentence =
    value === null
      ? 'The full model has a margin of zero, so neither has an R.'
      : `R of "${first.name}" less R of "${second.name}" is ${value.toFixed(2)}${intervalWords(interval)}, ` +
        `${clear ? 'a clear difference' : 'not clearly other than zero'}; the higher R need not be the closer to 1.`
  return {
    first: first.name,
    second: second.name,
    difference,
    sharedNodes,
    onlyFirst: own.filter((node) => !other.includes(node)),
    onlySecond: other.filter((node) => !own.includes(node)),
    sharedEdges: first.edges && second.edges ? first.edges.filter((edge) => otherEdges.has(edge)) : null,
    sentence,
  }
}
