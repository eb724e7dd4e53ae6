// Real prompt sets on GPT-2. With J = I the right verdict is known, whatever the prompts.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { useGpt2 } from '../support/gpt2'
import { plantedTransport } from '../support/planted-lens'

const { run, outside } = useGpt2()
const folder = mkdtempSync(join(tmpdir(), 'lensbench-test-'))
afterAll(() => rmSync(folder, { recursive: true }))
const identity = await plantedTransport(folder, 768, (out, from) => out === from)

async function compareOn(prompts) {
  const result = await run('compare', '--prompts', prompts, '--transport', identity, '--draws', '1')
  expect(result).toMatchObject({ verdict: 'comparable', contrast: { value: 0, low: 0, high: 0 } })
  return result
}

test.each([
  ['two-step-facts', 78, 13],
  ['translation', 72, 12],
  ['arithmetic', 72, 12],
])('the set %s runs whole, by templates', async (name, count, templates) => {
  const { rows, resampling, flags } = await compareOn(name)
  expect([rows.length, resampling]).toEqual([count, { unit: 'templates', count: templates }])
  expect(flags.filter(({ code }) => /^probe-in-(prompt|control)$/.test(code))).toEqual([])
})

describe.skipIf(!outside)("jacobian-lens's sets in $LENSBENCH_OUTSIDE", () => {
  test.each([
    ['multihop', (prompt) => prompt.replace(/ $/, '')],
    ['typo', (prompt) => prompt],
    ['poetry', (prompt) => prompt.replace(/[^\n]*$/, '')],
  ])('%s runs as it is, and is read where its authors read it', async (name, readUpTo) => {
    const path = join(outside, 'jacobian-lens', `lens-eval-${name}.json`)
    const { items } = JSON.parse(readFileSync(path, 'utf8'))
    const { rows, notes } = await compareOn(path)
    expect(rows.length + notes.droppedRows.length).toBe(items.length)
    expect(rows.length).toBeGreaterThan(0.8 * items.length)
    for (const { row, text } of rows) expect(text).toBe(readUpTo(items[row - 1].prompt))
  })
})

test('swapping Paris for Rome moves both as in PyTorch, and random edits of that size do not', async () => {
  const edit = [
    '--operation',
    'swap',
    '--token',
    'Paris',
    '--swap-with',
    'Rome',
    '--layers',
    '9-11',
    '--strengths',
    '1',
  ]
  const { rows, lanes } = await run('intervene', '--prompt', 'The Eiffel Tower is located in the city of', ...edit)
  const [, paris, rome] = lanes[0].curve[1].effects
  expect(lanes[0].outputs[0].tracked[1].rank).toBeLessThan(rows[0].before.tracked[1].rank)
  // From PyTorch, with hooks that exchange the two coordinates through a pseudo-inverse.
  expect(paris.lane.value).toBeCloseTo(-0.7357, 3)
  expect(rome.lane.value).toBeCloseTo(1.1064, 3)
  expect(Math.max(...rome.draws.map(Math.abs))).toBeLessThan(0.5)
})
