import { searchText } from '@shared/protocols'
import type { CompareResult, Contrast, Estimate, FittedLane } from '@shared/results'
import { familyText } from './lens-text'
import { fixed, intervalOf } from '../text/numbers'
import { printable } from '../text/printable'
import { table } from '../text/table'

export function compareText({ lanes, output, rows, layers, protocol, standing }: CompareResult): string[] {
  const status = standing.prespecified ? 'Prespecified' : 'Exploratory'
  const gain = (name: string, estimate: Estimate) => [name, fixed(estimate.value), intervalOf(estimate)]
  const gains = [...lanes.map((lane) => gain(lane.name, lane.gain)), gain("the model's output", output.gain)]
  const fitted = lanes.filter((lane) => 'contrast' in lane)
  const byLayer = layers.map((layer, index) => [
    String(layer),
    ...lanes.map((lane) => fixed(lane.byLayer[index]!.gain.value, 2)),
  ])
  return [
    `${status} protocol ${protocol.hash.slice(0, 12)}. ${standing.reason}\n` +
      `${rows.length} prompts; ${printable(searchText(protocol, layers))}; the ${protocol.summary} of the gains; margin ±${protocol.margin} bit`,
    table(['lane', '>gain (bits)', '95% interval'], gains),
    `Gain by layer (bits)\n${table(['>layer', ...lanes.map(({ name }) => `>${name}`)], byLayer)}`,
    // The first fitted lane's sentence is the result's own, which follows.
    ...fitted.map((lane, index) => judgement(lane) + (index > 0 ? `\n${printable(lane.sentence)}` : '')),
  ]
}

function judgement({ name, contrast, shiftedContrast, drawsBeaten, random, verdict }: FittedLane): string {
  const row = (label: string, figure: Contrast) => [label, fixed(figure.value), intervalOf(figure), fixed(figure.p, 4)]
  const rows = [row('the logit lens', contrast), row('the shifted logit lens', shiftedContrast)]
  return [
    table([`contrast of ${name} with`, '>bits', '95% interval', '>p'], rows),
    `Its gain exceeds ${drawsBeaten} of ${random.draws.length} Random-J draws (${familyText(random.family)}).`,
    `Verdict: ${verdict}`,
  ].join('\n')
}
