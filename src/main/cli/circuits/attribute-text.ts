import type { AttentionResult, AttributeResult } from '@shared/results'
import { fixed, intervalOf } from '../text/numbers'
import { visible } from '../text/printable'
import { table } from '../text/table'
import { taskLine } from './check-text'

const listedParts = 10

export function attributeText(result: AttributeResult): string[] {
  const { layers, embedding, bias, logitDiff } = result
  const grid = table(
    ['>layer', ...layers[0]!.heads.map((_, head) => `>${head}`), '>heads', '>MLP'],
    layers.map(({ heads, attention, mlp }, layer) => [
      String(layer),
      ...[...heads, attention, mlp].map(({ value }) => fixed(value)),
    ]),
  )
  const largest = layers
    .flatMap(({ heads, mlp }, layer) => [
      ...heads.map((part, head) => ({ name: `a${layer}.h${head}`, part })),
      { name: `m${layer}`, part: mlp },
    ])
    .sort((a, b) => Math.abs(b.part.value) - Math.abs(a.part.value))
    .slice(0, listedParts)
    .map(({ name, part }) => [name, fixed(part.value), intervalOf(part)])
  return [
    taskLine(result),
    `Logits written directly\n${grid}\nWith the embedding's ${fixed(embedding.value)} and the biases' ${fixed(bias.value)}, they sum to ${fixed(logitDiff)}`,
    `Largest in size\n${table(['part', '>logits', '95% interval'], largest)}`,
  ]
}

export function attentionText({ clean, corrupt }: AttentionResult): string[] {
  return Object.entries({ clean, corrupt }).map(([side, { tokens, pattern }]) => {
    const rows = pattern.map((weights, query) => [
      `${query} ${visible(tokens[query]!.text)}`,
      ...weights.map((weight, key) => (key > query ? '' : fixed(weight, 2))),
    ])
    return `The ${side} prompt\n${table(['query, by key', ...tokens.map((_, key) => `>${key}`)], rows)}`
  })
}
