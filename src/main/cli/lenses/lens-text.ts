import type { LensLane, LensResult } from '@shared/results'
import { randomFamilies, type RandomFamily } from '@shared/transports'
import { fixed, percent } from '../text/numbers'
import { tokenText, visible } from '../text/printable'
import { table } from '../text/table'

export const familyText = (family: RandomFamily) => `${family}, which keeps ${randomFamilies[family]}`

export function lensText(result: LensResult, grid: boolean): string[] {
  const { promptLength } = result
  const texts = result.tokens.map(tokenText)
  const written = texts.slice(promptLength).join(' ')
  return [
    [
      `Tokens: ${texts.slice(0, promptLength).join(' ')}`,
      ...(written ? [`The model's greedy continuation: ${written}`] : []),
    ].join('\n'),
    ...result.lanes.flatMap((lane) => {
      const name = lane.family ? `${lane.name} (${familyText(lane.family)})` : lane.name
      const last = `${name}, at the last position\n${lastPosition(lane, result)}`
      return grid ? [last, `${lane.name}, the top token by layer\n${topTokens(lane, result)}`] : [last]
    }),
    "A middle layer's percentages are a display distribution, not calibrated probabilities. Entropy and KL from the output are in nats.",
  ]
}

function lastPosition({ layers }: LensLane, { probes }: LensResult): string {
  const cells = layers.map(({ layer, positions }) => ({ layer, ...positions.at(-1)! }))
  const places = cells[0]?.top.map((_, place) => `top ${place + 1}`) ?? []
  return table(
    ['>layer', ...probes.map((probe) => `>rank of ${visible(probe)}`), '>entropy', '>KL', ...places],
    cells.map(({ layer, top, tracked, entropy, kl }) => [
      String(layer),
      ...tracked.map(({ rank }) => String(rank)),
      fixed(entropy, 2),
      fixed(kl, 2),
      ...top.map((token) => `${tokenText(token)} ${percent(token.prob)}`),
    ]),
  )
}

function topTokens({ layers }: LensLane, { tokens }: LensResult): string {
  return table(
    ['>position', 'token', ...layers.map(({ layer }) => String(layer))],
    tokens.map((token, position) => [
      String(position),
      tokenText(token),
      ...layers.map(({ positions }) => tokenText(positions[position]!.top[0]!)),
    ]),
  )
}
