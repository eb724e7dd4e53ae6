// Faults that other tools have had. docs/reliability.md lists them all, with the tests that stand elsewhere.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { lensRequestSchema } from '@shared/requests'
import { lens } from '../src/main/engine/lens/grid/lens'
import { trace } from '../src/main/engine/model/forward/trace'
import { editTensors } from './raw-safetensors'
import { useCommandLine } from './support/command-line'
import { engineContext } from './support/engine-context'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()
const prompt = 'When Cleo and Jon walked'
const read = (context, settings) =>
  lens(context, lensRequestSchema.parse({ kind: 'lens', model: 'tiny', prompt, track: [' Cleo'], ...settings }))
const lastCells = ({ lanes }) => lanes[0].layers.map(({ positions }) => positions.at(-1))
const sum = (values) => values.reduce((total, value) => total + value, 0)

test("every layer gets the final norm once, at that layer's own scale", async () => {
  const context = await engineContext('tiny-gpt2')
  const { weights, architecture } = context.model
  const { width } = architecture
  const result = await read(context)
  const { layers } = await trace(context, [result.tokens.map(({ id }) => id)], ['output'])
  lastCells(result).forEach(({ tracked: [{ id, score }] }, layer) => {
    const state = [...layers[layer].output.data.slice(-width)]
    const centred = state.map((value) => value - sum(state) / width)
    const spread = Math.sqrt(sum(centred.map((value) => value ** 2)) / width + architecture.norm.epsilon)
    const { gain, bias } = weights.finalNorm
    const terms = centred.map(
      (value, at) => ((value / spread) * gain.data[at] + bias.data[at]) * weights.head[0].data[id * width + at],
    )
    expect(score).toBeCloseTo(sum(terms), 4)
  })
})

test('a saturated softcap changes no rank and no top token', async () => {
  const [plain, saturated] = [await engineContext('tiny-gemma2'), await engineContext('tiny-gemma2')]
  saturated.model.architecture.finalSoftcap = 1e-4
  const [expected, found] = [lastCells(await read(plain)), lastCells(await read(saturated))]
  const order = ({ top, tracked }) => [top.map(({ id }) => id), tracked[0].rank]
  expect(new Set(found[0].top.map(({ score }) => score)).size).toBe(1)
  expect(found.map(order)).toEqual(expected.map(order))
})

test('a NaN in one row of the head is an error, not a rank', async () => {
  const context = await engineContext('tiny-llama')
  const [{ data }] = context.model.weights.head
  data[data.length - 1] = NaN
  await expect(read(context)).rejects.toThrow('not a finite number')
})

test('BOS is there once or not at all, and a trailing space is flagged', async () => {
  const context = await engineContext('tiny-llama')
  const { bos } = context.model.info
  const count = async (settings) => (await read(context, settings)).tokens.filter(({ id }) => id === bos.id).length
  expect([await count({}), await count({ prompt: bos.text + prompt }), await count({ bos: false })]).toEqual([1, 1, 0])
  const codes = async (settings) => (await read(context, settings)).flags.map(({ code }) => code)
  expect([await codes({}), await codes({ prompt: 'When ' })]).toEqual([['probe-in-prompt'], ['trailing-space']])
})

test('a lens fitted on another model of the same shape is not passed off as its own', async () => {
  const folder = scratch.copyOf('tiny-gpt2')
  const fit = ['fit', 'jacobian', '--corpus', 'corpus.jsonl', '--tokens', '40', '--skip-first', '4', '--out', 'own']
  await lensbench(folder, [...fit, '--model', 'model', '--device', 'cpu'])
  editTensors(join(folder, 'model/model.safetensors'), (tensors) => (Object.values(tensors)[0].bytes[0] ^= 1))
  const { code, stdout, stderr } = await lensbench(folder, [
    'lens',
    '--model',
    'model',
    '--prompt',
    prompt,
    '--transport',
    'own',
  ])
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining('another model')])
})
