import type { LensCell } from '@shared/results'
import { decimal, whole } from '../text/numbers'
import { visibleToken } from '../text/tokens'
import type { Palette } from './palette'
import { shade, type Shade } from './scale'

export interface Legend {
  name: string
  stops: string[]
  ticks: { text: string; share: number }[]
}

/** One colour scale for every lane. Its ends are fixed, so that colours hold still as one types. */
export interface LensScale extends Legend {
  shade(cell: LensCell): Shade
  /** For one lane's cell less another's. */
  difference: Legend & { of(cell: LensCell, other: LensCell): Shade & { text: string } }
}

/** What a cell can be coloured by. */
export interface Colouring {
  name: string
  value(cell: LensCell): number
  /** Where a value lies on the scale, from 0 to 1. */
  share(value: number): number
  ticks: number[]
  /** `reach` is the difference that gets the strongest colour. */
  difference: { name: string; reach: number; of?(value: number, other: number): number }
}

const largestKl = 30
const probabilityDecades = 6

/** Each probe's rank and probability, then what every cell has. */
export function colourings(probes: readonly string[], vocabulary: number): Colouring[] {
  const ofProbe = (probe: string, index: number): Colouring[] => [
    {
      name: `Rank of ${visibleToken(probe)}`,
      value: ({ tracked }) => tracked[index]!.rank,
      share: (rank) => 1 - Math.log(rank) / Math.log(vocabulary),
      ticks: [1, 10, 100, 1000, 10_000].filter((rank) => rank <= vocabulary),
      difference: { name: 'Bits of rank gained', reach: 8, of: (rank, other) => Math.log2(other / rank) },
    },
    {
      name: `Probability of ${visibleToken(probe)}`,
      value: ({ tracked }) => tracked[index]!.prob,
      share: (prob) => 1 + Math.log10(prob) / probabilityDecades,
      ticks: [1e-6, 1e-4, 0.01, 1],
      difference: { name: 'Difference in probability', reach: 0.5 },
    },
  ]
  return [
    ...probes.flatMap(ofProbe),
    {
      name: 'Top token’s probability',
      value: ({ top }) => top[0]!.prob,
      share: (prob) => prob,
      ticks: [0, 0.5, 1],
      difference: { name: 'Difference in probability', reach: 1 },
    },
    {
      name: 'Entropy (nats)',
      value: ({ entropy }) => entropy,
      share: (entropy) => entropy / Math.log(vocabulary),
      ticks: [0, 2, 4, 6, 8, 10].filter((entropy) => entropy <= Math.log(vocabulary)),
      difference: { name: 'Difference in nats', reach: 5 },
    },
    {
      name: 'KL to the output (nats)',
      value: ({ kl }) => kl,
      share: (kl) => Math.log1p(kl) / Math.log1p(largestKl),
      ticks: [0, 1, 3, 10, largestKl],
      difference: { name: 'Difference in nats', reach: 5 },
    },
  ]
}

function tickText(tick: number): string {
  if (tick >= 1000) return `${whole(tick / 1000)}k`
  return tick > 0 && tick < 0.01 ? tick.toExponential().replace('-', '−') : String(tick).replace('-', '−')
}

export function lensScale(
  { name, value, share, ticks, difference }: Colouring,
  { sequential, diverging }: Palette,
): LensScale {
  const { reach, of = (own, other) => own - other } = difference
  const centred = (gap: number) => 0.5 + gap / (2 * reach)
  return {
    name,
    stops: sequential,
    ticks: ticks.map((tick) => ({ text: tickText(tick), share: share(tick) })),
    shade: (cell) => shade(sequential, share(value(cell))),
    difference: {
      name: difference.name,
      stops: diverging,
      ticks: [-reach, 0, reach].map((tick) => ({ text: tickText(tick), share: centred(tick) })),
      of(cell, other) {
        const gap = of(value(cell), value(other))
        return {
          ...shade(diverging, centred(gap)),
          text: decimal(gap, reach > 1 ? 1 : 2).replace(/^(−?)0\.(\d\d)/, '$1.$2'),
        }
      },
    },
  }
}
