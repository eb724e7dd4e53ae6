// Recovery against size, for the best so many of an order.
import type { Ablation, Metric } from '@shared/circuits'
import type { CurvePoint } from '@shared/results'
import type { Context } from '../../model/model'
import { range } from '../../tensor/shape'
import { scoreCircuits } from '../circuit-runs'
import { logitDiffOf, meanOf, minus, ratioOf, sum, transposed } from '../figures'
import { overPairRuns } from '../pair-runs'
import { metricOf, metricScorer, scoreEach, type Score } from '../scorer'
import type { Study } from '../study'
import type { Space } from './ranking'

/** MIB's. */
const edgeFractions = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1]
const nodeGrowth = 1.5

const edgeSizes = (total: number) => edgeFractions.map((fraction) => Math.floor(fraction * total))

/** Ascending, with `more` among them. */
export function curveSizes({ unit, items: { length } }: Space, ...more: number[]): number[] {
  const steps = range(0, Math.ceil(Math.log(length) / Math.log(nodeGrowth)))
  const sizes = unit === 'edges' ? edgeSizes(length) : [...steps.map((step) => Math.round(nodeGrowth ** step)), length]
  return [...new Set([...sizes, ...more])].sort((a, b) => a - b)
}

/** Gives the curve of one order, or the mean of several, by their places among those that were measured. */
export interface Curves {
  of(...orders: number[]): CurvePoint[]
}

export async function measureCurves(
  context: Context,
  study: Study,
  { stage, space, metric, ablation }: { stage: string; space: Space; metric: Metric; ablation: Ablation },
  orders: readonly (readonly number[])[],
  sizes: readonly number[],
): Promise<Curves> {
  const total = space.items.length
  // All of any order is the model itself.
  const partial = sizes.filter((size) => size < total)
  const circuits = [[], ...orders.flatMap((order) => partial.map((size) => order.slice(0, size)))].map(space.circuit)
  const prompts = await overPairRuns(
    context,
    { stage, pairs: study.pairs, ablation, circuits },
    async (runs, advance) => {
      const score = await metricScorer(context, metric, runs.pairs, runs.clean.final)
      return transposed([
        await scoreEach(score, runs.clean),
        ...(await scoreCircuits(context, runs, circuits, score, advance)),
      ])
    },
  )
  const [full, empty, ...measured] = transposed(prompts) as [Score[], Score[], ...Score[][]]

  const pointOf = (size: number, runs: Score[][]): CurvePoint => {
    const mean = (figure: (score: Score) => number) => transposed(runs).map((own) => meanOf(own.map(figure)))
    const gained = (values: number[]) => minus(values, empty.map(metricOf))
    return {
      size,
      fraction: size / total,
      metric: meanOf(mean(metricOf)),
      normalized: study.resampler.ratio(gained(mean(metricOf)), gained(full.map(metricOf))),
      recovery: ratioOf(mean(logitDiffOf), full.map(logitDiffOf)),
    }
  }
  const runsAt = (place: number, own: number[]) => own.map((order) => measured[order * partial.length + place]!)
  return { of: (...own) => sizes.map((size, place) => pointOf(size, size < total ? runsAt(place, own) : [full])) }
}

/** The trapezoid area under `height` of an edge curve, over linear fractions. Null where the curve has no values. */
export function areaOf(curve: readonly CurvePoint[], height: (normalized: number) => number): number | null {
  const values = edgeSizes(curve.at(-1)!.size).map(
    (size) => curve.find((point) => point.size === size)!.normalized.value,
  )
  if (values.includes(null)) return null
  const heights = values.map((value) => height(value!))
  return sum(
    range(1, heights.length).map(
      (at) => ((edgeFractions[at]! - edgeFractions[at - 1]!) * (heights[at]! + heights[at - 1]!)) / 2,
    ),
  )
}
