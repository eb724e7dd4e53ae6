import { copyFileSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { editConfig, idleWork, refusalOf } from '@tests/model-folder'
import { editTensors, float32 } from '@tests/raw-safetensors'
import { fixtures, useScratch } from '@tests/support/scratch'
import { openCheckpoint } from './checkpoint'

const scratch = useScratch()
const open = (source) => openCheckpoint(source, idleWork)
const weightsIn = (folder) => join(folder, 'model.safetensors')
const tensors = (edit) => (folder) => editTensors(weightsIn(folder), edit)
const UP = 'model.layers.2.mlp.up_proj.weight'

test.each(['gpt2', 'llama'])('opens tiny-%s', async (family) => {
  const { info, tokenizer } = await open(join(fixtures, `tiny-${family}/model`))
  expect(info).toMatchObject({ family, layers: 4, commit: null, bos: { id: 0, text: '<|endoftext|>' } })
  const pieces = tokenizer.encode('he walked €').map((id) => tokenizer.token(id).text)
  expect(pieces).toEqual(['he', ' walked', ' ', '<0xE2>', '<0x82>', '<0xAC>'])
})

test.each([
  [`lacks the tensor ${UP}`, tensors((all) => Reflect.deleteProperty(all, UP))],
  [`${UP} has the shape [32, 80], but config.json implies [80, 32]`, tensors((all) => all[UP].shape.reverse())],
  [`${UP} has the type I8`, tensors((all) => (all[UP].dtype = 'I8'))],
  [`${UP} has the type F8_E4M3`, tensors((all) => (all[UP].dtype = 'F8_E4M3'))],
  [`${UP}_scale, for which`, tensors((all) => (all[`${UP}_scale`] = float32([1], [2])))],
  ['model.norm.weight is cut off', (folder) => truncateSync(weightsIn(folder), statSync(weightsIn(folder)).size - 1)],
  ['the tensor model.layers.3.', (folder) => editConfig(folder, { num_hidden_layers: 3 })],
  ['lacks the tensor model.layers.0.self_attn.q_proj.bias', (folder) => editConfig(folder, { attention_bias: true })],
  ['"falcon" is not supported', (folder) => editConfig(folder, { model_type: 'falcon' })],
  ['quantised (awq)', (folder) => editConfig(folder, { quantization_config: { quant_method: 'awq' } })],
  ['config.json is not valid JSON', (folder) => writeFileSync(join(folder, 'config.json'), '{"model_type":')],
  ['has no config.json', (folder) => rmSync(join(folder, 'config.json'))],
  ['has no tokenizer.json', (folder) => rmSync(join(folder, 'tokenizer.json'))],
  ['has no weights', (folder) => rmSync(weightsIn(folder))],
  ['only as model.gguf', (folder) => renameSync(weightsIn(folder), join(folder, 'model.gguf'))],
  ['holds an adapter', (folder) => writeFileSync(join(folder, 'adapter_config.json'), '{}')],
])('refuses by name: %s', async (message, spoil) => {
  const folder = scratch.copyOf('tiny-llama/model')
  spoil(folder)
  expect(await refusalOf(open(folder))).toContain(message)
})

const shard = (folder, number) => join(folder, `model-0000${number}-of-00003.safetensors`)
const index = (weight_map) => (folder) =>
  writeFileSync(join(folder, 'model.safetensors.index.json'), JSON.stringify({ weight_map }))
test.each([
  [/Cannot read .*00002-of-00003/, (folder) => rmSync(shard(folder, 2))],
  [/is in both .*00001-of.*00002-of/, (folder) => copyFileSync(shard(folder, 1), shard(folder, 2))],
  [/in the model's own folder/, index({ x: '../model.safetensors' })],
])('refuses faulty shards: %s', async (message, spoil) => {
  const folder = scratch.copyOf('tiny-llama3/model')
  spoil(folder)
  expect(await refusalOf(open(folder))).toMatch(message)
})

test("passes over old buffers and other tasks' heads, and reads a config with a byte order mark", async () => {
  const folder = scratch.copyOf('tiny-llama/model')
  const extras = ['model.layers.0.self_attn.rotary_emb.inv_freq', 'score.weight']
  tensors((all) => extras.forEach((name) => (all[name] = float32([1], [1]))))(folder)
  writeFileSync(join(folder, 'config.json'), `\ufeff${readFileSync(join(folder, 'config.json'), 'utf8')}`)
  const block = 2 * 32 + 2 * 32 * 32 + 2 * 16 * 32 + 3 * 80 * 32
  expect((await open(folder)).info.parameters).toBe(358 * 32 + 4 * block + 32)
})

test.each([
  ['is a file', weightsIn(join(fixtures, 'tiny-llama/model'))],
  ['neither a folder nor a Hugging Face id', join(fixtures, 'absent')],
  ['neither a folder nor a Hugging Face id', 'lab/tiny@../../elsewhere'],
  ['neither a folder nor a Hugging Face id', ''],
])('refuses a source that %s', async (message, source) => {
  expect(await refusalOf(open(source))).toContain(message)
})

test('never loads weights that were saved after it was opened', async () => {
  const folder = scratch.copyOf('tiny-llama/model')
  const checkpoint = await open(folder)
  expect(await checkpoint.isCurrent()).toBe(true)
  tensors((all) => (all[UP].bytes[0] ^= 1))(folder)
  expect(await checkpoint.isCurrent()).toBe(false)
  expect(await refusalOf(checkpoint.loadWeights(idleWork))).toContain('changed after they were opened')
})
