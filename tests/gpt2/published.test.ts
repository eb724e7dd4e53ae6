// Figures that others published for GPT-2 small.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { useGpt2 } from '../support/gpt2'

const { run, outside } = useGpt2()

/** Within one in the last published digit. */
const expectFigures = (found, published) =>
  published.forEach((figure, index) =>
    expect(Math.abs(found[index] - figure), `${found[index]} for ${figure}`).toBeLessThan(1e-4),
  )

test('P(" Mary"), from TransformerLens', async () => {
  const { lanes } = await run(
    'lens',
    '--prompt',
    'After John and Mary went to the store, John gave a bottle of milk to',
  )
  const [best] = lanes[0].layers.at(-1).positions.at(-1).top
  expect(best.text).toBe(' Mary')
  expectFigures([best.prob], [0.7007])
})

test('the rank of " Paris" by layer, from jspace-replication', async () => {
  const { lanes } = await run('lens', '--prompt', 'The Eiffel Tower is located in the city of', '--track', ' Paris')
  const ranks = lanes[0].layers.map(({ positions }) => positions.at(-1).tracked[0].rank)
  expect(ranks.slice(0, 11)).toEqual([6987, 5486, 2599, 1068, 559, 299, 173, 109, 11, 3, 2])
})

describe.skipIf(!outside)('with the files in $LENSBENCH_OUTSIDE', () => {
  const patch = (sites) => run('patch', '--prompts', join(outside, 'ioi-eight.jsonl'), '--sites', sites)

  test("the margins and head effects of TransformerLens's patching demo", async () => {
    const { cleanLogitDiff, corruptLogitDiff, recovery } = await patch('heads')
    expectFigures([cleanLogitDiff, corruptLogitDiff], [3.5519, -3.5519])
    expectFigures([recovery[5][5], recovery[8][6], recovery[9][9], recovery[10][7]], [0.3435, 0.3186, 0.2636, -0.4799])
  })

  test('its residual stream at position 10', async () => {
    const { recovery } = await patch('residual')
    expectFigures(
      [7, 8, 9].map((layer) => recovery[layer][10]),
      [0.9228, 0.6565, 0.0273],
    )
  })

  test.each([
    ['ioi_ABBA_0.json', [], 0.8993],
    ['ioi_ABBA_0.json', ['--no-bos'], 0.8649],
    ['ioi_BABA_0.json', [], 1.2123],
    ['ioi_BABA_0.json', ['--no-bos'], 1.1565],
  ])("the ioi circuit's recovery on auto-circuit's %s %j", async (file, options, published) => {
    const prompts = ['--prompts', join(outside, 'auto-circuit', file), ...options]
    const { circuits } = await run(
      'recover',
      ...prompts,
      '--circuit',
      'ioi',
      '--ablation',
      'mean',
      '--random-circuits',
      '1',
    )
    expectFigures([circuits.find(({ name }) => name === 'ioi').recovery], [published])
  })
})
