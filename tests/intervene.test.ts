// What the reference cases cannot show: the random directions, batching, and what each edit is for.
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { interveneRequestSchema } from '@shared/requests'
import { directionsOf, randomDirections } from '../src/main/engine/lens/intervene/directions'
import { Editor } from '../src/main/engine/lens/intervene/editor'
import { intervene } from '../src/main/engine/lens/intervene/intervene'
import { subjectsOf } from '../src/main/engine/lens/intervene/subjects'
import { readPromptFile } from '../src/main/prompts/prompt-file'
import { engineContext } from './support/engine-context'
import { plantedTransport } from './support/planted-lens'
import { differences } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const context = await engineContext('tiny-gpt2')
const set = await readPromptFile(join(fixtures, 'tiny-gpt2/prompts.jsonl'), { exact: false })
const prompt = set.rows[0].clean
const transports = [join(fixtures, 'tiny-gpt2/jacobian.safetensors')]
const requestWith = (settings) =>
  interveneRequestSchema.parse({
    kind: 'intervene',
    model: 'tiny',
    input: prompt,
    token: 'Cleo',
    strengths: [],
    draws: 2,
    ...settings,
  })
const run = (settings, on = context) => intervene(on, requestWith(settings))
const idOf = (text) => context.model.tokenizer.encode(text)[0]

test.each(['add', 'remove', 'swap'])(
  "under %s, a random edit has the norm of the lane's, and another direction",
  async (operation) => {
    const request = requestWith({ operation, swapWith: operation === 'swap' ? 'Jon' : null, positions: [3, 'end'] })
    const { subjects } = subjectsOf(request, context.model.tokenizer)
    const editor = await Editor.prepare(context, subjects, [1])
    const [[direction], [random]] = [
      await directionsOf(context, subjects, [1], []),
      await randomDirections(context, subjects, 0, 0),
    ]
    const trial = { subject: 0, direction: (layer) => direction(0, layer), sizes: [] }
    const runs = [
      await editor.states(null),
      await editor.states(trial, request),
      await editor.states({ ...trial, direction: () => random }),
    ]
    for (const position of [3, 4, 14]) {
      const [own, drawn] = await context.runner.read(
        runs.slice(1).map((states) => states(1, position).sub(runs[0](1, position))),
      )
      expect(Math.hypot(...drawn)).toBeCloseTo(Math.hypot(...own), 4)
      if (position === 4) expect(Math.hypot(...own)).toBeLessThan(1e-4)
      else
        expect(Math.abs(own.reduce((sum, value, axis) => sum + value * drawn[axis], 0))).toBeLessThan(
          0.7 * Math.hypot(...own) ** 2,
        )
    }
  },
)

test("removing a direction leaves its lane only the token's constant score, at every edited layer", async () => {
  const { embedding, finalNorm } = context.model.weights
  const constant = finalNorm.bias.data.reduce(
    (sum, bias, axis) => sum + bias * embedding[0].data[32 * idOf(' Cleo') + axis],
    0,
  )
  const { example } = await run({ operation: 'remove', layers: [0, 2], transports })
  expect(example.conditions).toEqual(['before', 'logit', 'jacobian', 'random'])
  for (const [index, { layers }] of example.readouts[0].lanes.entries()) {
    for (const { positions } of layers.slice(0, 3))
      expect(positions[index + 1].tracked[0].score).toBeCloseTo(constant, 4)
  }
})

test('a swap holds over two layers, and does not undo itself', async () => {
  const { example } = await run({ operation: 'swap', swapWith: 'Jon', layers: [2, 3] })
  const once = await run({ operation: 'swap', swapWith: 'Jon', layers: [3, 3] })
  const margin = ({ readouts }, condition) =>
    readouts[0].lanes[0].layers[3].positions[condition].tracked.reduce((a, b) => a.score - b.score)
  expect(Math.abs(margin(example, 1) - margin(once.example, 1))).toBeLessThan(
    0.2 * Math.abs(margin(example, 1) - margin(example, 0)),
  )
})

test('a swap is the same either way round, and is flagged the way that moves toward the first token', async () => {
  const swap = (token, swapWith) => run({ operation: 'swap', token, swapWith, layers: [3, 3] })
  const both = [await swap('Cleo', 'Jon'), await swap('Jon', 'Cleo')]
  expect(differences(both[0].lanes[0].outputs[0].top, both[1].lanes[0].outputs[0].top)).toEqual([])
  for (const { flags, lanes } of both) {
    const [, first, second] = lanes[0].curve[1].effects.map(({ lane }) => lane.value)
    expect(flags.some(({ code }) => code === 'swap-reversed')).toBe(first > second)
  }
})

test("with J = I the fitted lane's effects are the logit lane's", async () => {
  const identity = await plantedTransport(scratch.folder(), 32, (out, from) => out === from)
  const { lanes } = await run({ input: set, token: null, transports: [identity] })
  for (const [measure, { beyondLogit, ...effect }] of lanes[1].curve[1].effects.entries()) {
    expect(differences(lanes[0].curve[1].effects[measure], effect)).toEqual([])
    expect(differences(beyondLogit, { value: 0, low: 0, high: 0 })).toEqual([])
  }
})

test("a prompt's effects are the same alone, in a mixed batch and in small chunks", async () => {
  const settings = { token: null, transports, operation: 'swap', positions: ['S2', 'end'] }
  const together = await run({ ...settings, input: set })
  const alone = []
  for (const row of set.rows) alone.push(await run({ ...settings, input: { ...set, rows: [row] } }))
  expect(
    differences(
      alone.map(({ lanes }) => lanes[1].outputs[0]),
      together.lanes[1].outputs,
    ),
  ).toEqual([])
  const drawOf = ({ lanes }) => lanes[1].curve[1].effects[2].draws[1]
  expect(alone.reduce((sum, own) => sum + drawOf(own), 0) / alone.length).toBeCloseTo(drawOf(together), 4)
  expect(
    differences(
      await run({ ...settings, input: set }, await engineContext('tiny-gpt2', { chunkBytes: 512 })),
      together,
    ),
  ).toEqual([])
})

describe('the tokens', () => {
  const rowsOf = (...rows) => ({ ...set, rows: rows.map((row, index) => ({ row: index + 1, ...row })) })

  test("of a swap are a row's probe and its control's, and a row without them is listed", async () => {
    const input = rowsOf(
      { clean: 'When Kit', control: 'When Ben', probes: ['Cleo'] },
      { clean: 'When Ben', control: 'When Kit', probes: ['Jon'] },
      { clean: 'When Eli', control: 'When Kit', probes: ['Zyzzyva'], answers: [' Lou'] },
    )
    const { rows, notes } = await run({ input, token: null, operation: 'swap' })
    expect(rows.map(({ token, swapWith }) => token.text + swapWith.text)).toEqual([' Cleo Jon', ' Jon Cleo'])
    expect(notes).toMatchObject({ droppedRows: [3], droppedProbes: [{ row: 3, probe: 'Zyzzyva' }] })
  })

  test.each([
    [{ token: null }, /gives no token to add/],
    [{ token: 'Zyzzyva' }, /"Zyzzyva" is not one token/],
    [{ operation: 'swap', swapWith: ' Cleo' }, /no two different tokens/],
    [{ swapWith: 'Jon' }, /takes one token/],
    [{ positions: [15] }, /no position 15.*0 to 14/],
    [{ layers: [2, 3], transports }, /Not every lane has layers/],
    [{ exampleRow: 2 }, /Row 2 is not among/],
    [{ input: '' }, /is empty/],
  ])('%j is refused', (settings, message) => expect(run(settings)).rejects.toThrow(message))

  test('have no direction under a map of zeros', async () => {
    await expect(run({ transports: [await plantedTransport(scratch.folder(), 32, () => 0)] })).rejects.toThrow(
      /has no direction/,
    )
  })
})
