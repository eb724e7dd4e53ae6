import type { Estimate, InterveneResult, InterventionExample, Measure } from '@shared/results'
import { fixed, intervalOf, percent } from '../text/numbers'
import { printable, tokenText } from '../text/printable'
import { table } from '../text/table'

export function interveneText(result: InterveneResult): string[] {
  return [...result.measures.map((measure, index) => curveText(result, measure, index)), ...exampleText(result.example)]
}

function curveText({ lanes, strengths, rows }: InterveneResult, { kind, label }: Measure, measure: number): string {
  const figure = (estimate: Estimate) => fixed(estimate.value) + (rows.length > 1 ? ` ${intervalOf(estimate)}` : '')
  const lines = strengths.map((strength, point) => [
    String(strength),
    ...lanes
      .map(({ curve }) => curve[point]!.effects[measure]!)
      .flatMap(({ lane, random }) => [figure(lane), fixed(random.value)]),
  ])
  const headings = ['>strength', ...lanes.flatMap(({ name }) => [`>${name}`, '>its random'])]
  return `${kind === 'kl' ? '' : 'Change in '}${printable(label)}, in nats\n${table(headings, lines)}`
}

function exampleText({ row, tokens, edited, conditions, readouts }: InterventionExample): string[] {
  const outputs = readouts.at(-1)!.lanes[0]!.layers.at(-1)!.positions
  const output = table(
    ['direction', ...outputs[0]!.top.map((_, place) => `top ${place + 1}`)],
    outputs.map(({ top }, index) => [
      conditions[index]!,
      ...top.map((token) => `${tokenText(token)} ${percent(token.prob)}`),
    ]),
  )
  const marked = tokens.map((token, position) =>
    edited.includes(position) ? `[${tokenText(token)}]` : tokenText(token),
  )
  const lanes = readouts.flatMap(({ position, lanes }) =>
    lanes.map(({ name, layers }) => {
      const lines = layers.map(({ layer, positions }) => [
        String(layer),
        ...positions.map(({ top }) => tokenText(top[0]!)),
      ])
      return `The ${name} lane's top token at position ${position}, by direction\n${table(['>layer', ...conditions], lines)}`
    }),
  )
  return [`The output of row ${row}, edited at the tokens in brackets: ${marked.join(' ')}\n${output}`, ...lanes]
}
