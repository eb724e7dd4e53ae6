// Circuit figures for GPT-2 small: those that others published, and those of the circuit that Lensbench ships.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { useGpt2 } from '../support/gpt2'

const { run, outside } = useGpt2()
const named = ({ circuits }, name) => circuits.find((circuit) => circuit.name === name)

test('the sva circuit has its documented R on the prompts that were held out', async () => {
  const prompts = ['--tasks', 'sva', '--count', '100', '--split', 'score', '--seed', '1']
  const board = await run('recover', ...prompts, '--circuit', 'sva', '--random-circuits', '1')
  expect(named(board, 'sva')).toMatchObject({ size: 26, inSample: false, recovery: expect.closeTo(0.942, 3) })
  expect(board.circuits[0].name).toBe('sva')
})

describe.skipIf(!outside)('with the files in $LENSBENCH_OUTSIDE', () => {
  const prompts = (file) => ['--prompts', join(outside, file)]
  const years = () => [...prompts('eap-ig/greater_than.csv'), '--tasks', 'greater-than']
  const top200 = (method) =>
    run(
      'discover',
      ...years(),
      '--method',
      method,
      '--metric',
      'prob-diff',
      '--size',
      '200',
      '--in-sample',
      '--no-curves',
    )

  test("direct attribution on TransformerLens's patching demo", async () => {
    const { layers } = await run('attribute', ...prompts('ioi-eight.jsonl'))
    const found = [layers[9].heads[9], layers[9].heads[6], layers[10].heads[7]].map(({ value }) => value)
    // Plain PyTorch gives the first figures. The published ones lie within 1e-3 of them.
    expect(found).toEqual([2.985316, 1.384368, -1.897692].map((figure) => expect.closeTo(figure, 4)))
    ;[2.9854, 1.3845, -1.8986].forEach((figure, index) => expect(Math.abs(found[index] - figure)).toBeLessThan(1e-3))
  })

  test("the margins on eap-ig-faithfulness's ioi.csv", async () => {
    const { task, corruptMargin } = await run('check', ...prompts('eap-ig/ioi.csv'))
    expect([task.margin.value, corruptMargin.value]).toEqual([expect.closeTo(3.8066, 4), expect.closeTo(0.0319, 4)])
  })

  test("the probability difference on EAP-IG's greater_than.csv, whole and with EAP's top 200 edges", async () => {
    const { fullMetric, scored } = await top200('eap')
    expect([fullMetric, scored.probDiff]).toEqual([expect.closeTo(0.8143, 4), expect.closeTo(0.6563, 4)])
  })

  test.skipIf(!process.env.LENSBENCH_SLOW)("the same with EAP-IG's, where $LENSBENCH_SLOW is set", async () => {
    expect((await top200('eap-ig')).scored.probDiff).toBeCloseTo(0.7449, 4)
  })
})
