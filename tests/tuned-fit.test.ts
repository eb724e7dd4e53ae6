import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { fitRequestSchema } from '@shared/requests'
import { writeSafetensors } from '../src/main/engine/model/safetensors'
import { fit } from '../src/main/engine/transport/fit'
import { readCorpus } from '../src/main/prompts/corpus'
import { useCommandLine } from './support/command-line'
import { engineContext } from './support/engine-context'
import { differences, readTensors } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()
const trained = JSON.parse(readFileSync(join(fixtures, 'lenses/trained.json'), 'utf8'))
const corpus = await readCorpus(join(fixtures, 'tiny-gpt2/corpus.jsonl'), 3)
const model = join(fixtures, 'tiny-gpt2/model')

function train(context, out, changes = {}) {
  const settings = { corpus, tokens: 40, skipFirst: 4, epochs: 32, learningRate: 0.25, ...changes }
  return fit(context, fitRequestSchema.parse({ kind: 'fit', transport: 'tuned', model, out, ...settings }))
}

test.each([
  ['tiny-gpt2', {}],
  ['tiny-gemma2', {}],
  ['tiny-gpt2', { chunkBytes: 4096 }],
  ['tiny-gemma2', { device: 'webgpu' }],
])("training on %s %j ends where PyTorch's does", async (name, device) => {
  const out = join(scratch.folder(), 'tuned')
  const { transport } = await train(await engineContext(name, device), out)
  const tensors = readTensors(out)
  const found = transport.fit.training.layers.map((own, layer) => {
    const bias = tensors[`b.${layer}`].values
    return { ...own, bias, firstRow: tensors[`A.${layer}`].values.slice(0, bias.length) }
  })
  expect(differences(found, trained[name]).slice(0, 5)).toEqual([])
  expect(transport.fit.training.curve.map(({ step }) => step)).toEqual([0, 8, 16, 32])
})

test('a stopped training resumes to the same file, and its checkpoint is no lens', async () => {
  const folder = scratch.folder()
  const context = await engineContext('tiny-gpt2')
  const settings = { epochs: 2, checkpointSeconds: 0 }
  const report = ({ done }) => expect(done).toBeLessThan(21)
  await expect(train({ ...context, report }, join(folder, 'stopped'), settings)).rejects.toThrow('21')
  const [checkpoint] = readdirSync(folder)
  const { code, stderr } = await lensbench(folder, [
    'lens',
    '--model',
    model,
    '--prompt',
    'When',
    '--transport',
    checkpoint,
  ])
  expect([code, stderr]).toEqual([2, expect.stringContaining('is not a finished transport')])

  const resumed = await train(context, join(folder, 'stopped'), settings)
  expect(resumed.resumedFrom).toBe(20)
  expect(resumed.transport).toEqual((await train(context, join(folder, 'whole'), settings)).transport)
  expect(readdirSync(folder)).toEqual(['stopped', 'whole'])
})

test('a zero tuned lens is the logit lens', async () => {
  const folder = scratch.folder()
  const { width } = (await engineContext('tiny-gpt2')).model.info
  const zeros = (...shape) => ({ shape, data: new Float32Array(width ** shape.length) })
  await writeSafetensors(join(folder, 'zero'), { 'A.0': zeros(width, width), 'b.0': zeros(width) })
  const { stdout } = await lensbench(folder, [
    'lens',
    '--model',
    model,
    '--prompt',
    'When Cleo',
    '--transport',
    'zero',
    '--json',
  ])
  const [logit, tuned] = JSON.parse(stdout).lanes
  expect(tuned.name).toBe('tuned')
  expect(differences(tuned.layers[0], logit.layers[0])).toEqual([])
})

test.each([
  [{ corpus: { ...corpus, texts: corpus.texts.slice(0, 1) } }, 'needs two usable sequences'],
  [{ shard: { index: 1, count: 2 } }, 'cannot be sharded'],
])('what cannot be trained is refused (%#)', async (changes, message) => {
  await expect(train(await engineContext('tiny-gpt2'), join(scratch.folder(), 'x'), changes)).rejects.toThrow(message)
})
