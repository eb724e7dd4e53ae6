import type { LensCell, LensResult, RunContext } from '@shared/results'
import { whole } from '../text/numbers'
import { visibleToken } from '../text/tokens'
import type { Palette } from './palette'
import { shade, type Shade } from './scale'

/** One colour scale for every lane. */
export interface LensScale {
  name: string
  stops: string[]
  ticks: { text: string; share: number }[]
  shade(cell: LensCell): Shade
}

/** Colours by the rank of a tracked probe, or by the top token's probability where there is none. */
export function lensScale(
  { probes, model }: LensResult & RunContext,
  probe: string | null,
  palette: Palette,
): LensScale {
  const index = probe === null ? -1 : probes.indexOf(probe)
  const stops = palette.sequential
  if (index < 0) {
    return {
      name: 'Top token’s display probability',
      stops,
      ticks: [0, 0.5, 1].map((share) => ({ text: String(share), share })),
      shade: ({ top }) => shade(stops, top[0]!.prob),
    }
  }
  const shareOf = (rank: number) => 1 - Math.log(rank) / Math.log(model.vocabulary)
  const decades = Array.from({ length: Math.floor(Math.log10(model.vocabulary)) + 1 }, (_, power) => 10 ** power)
  return {
    name: `Rank of ${visibleToken(probes[index]!)}`,
    stops,
    ticks: decades.map((rank) => ({ text: rank < 1000 ? whole(rank) : `${rank / 1000}k`, share: shareOf(rank) })),
    shade: ({ tracked }) => shade(stops, shareOf(tracked[index]!.rank)),
  }
}
