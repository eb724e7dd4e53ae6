import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { editConfig, idleWork } from '@tests/model-folder'
import { editTensors, float32, readRaw } from '@tests/raw-safetensors'
import { fixtures, useScratch } from '@tests/support/scratch'
import { readConfig, readLayout } from './layout'
import { loadWeights } from './load-weights'

const scratch = useScratch()
const load = async (folder, work = idleWork, pieceBytes?) =>
  loadWeights(await readLayout(folder, await readConfig(folder)), work, pieceBytes)
const bytesOf = (leaves) => leaves.map(({ data }) => Buffer.from(data.slice().buffer).toString('hex')).join('')
const llama = join(fixtures, 'tiny-llama/model')
const EMBEDDING = 'model.embed_tokens.weight'

test('cuts a vocabulary into pieces that are the same rows, in float32 and in bfloat16 shards', async () => {
  const { embedding } = await load(llama, idleWork, 100 * 32 * 4)
  expect(embedding.map((piece) => piece.extent(0))).toEqual([90, 90, 90, 88])
  expect(bytesOf(embedding)).toEqual(readRaw(join(llama, 'model.safetensors'))[EMBEDDING].bytes.toString('hex'))

  const sharded = join(fixtures, 'tiny-llama3/model')
  const [whole, cut] = [await load(sharded), await load(sharded, idleWork, 7 * 32 * 4)]
  expect([whole.head.length, cut.head.length]).toEqual([1, 52])
  expect(bytesOf(cut.head)).toEqual(bytesOf(whole.head))
  expect(bytesOf(cut.head)).not.toEqual(bytesOf(cut.embedding))
})

describe('a tied head', () => {
  const loadEdited = (edit, config = {}) => {
    const folder = scratch.copyOf('tiny-llama/model')
    editTensors(join(folder, 'model.safetensors'), edit)
    editConfig(folder, config)
    return load(folder)
  }

  test('is held once, even when it is stored twice', async () => {
    const { head, embedding } = await loadEdited((tensors) => (tensors['lm_head.weight'] = tensors[EMBEDDING]))
    expect(head).toBe(embedding)
  })

  test('stands in for the embedding', async () => {
    const { embedding } = await loadEdited((tensors) => {
      tensors['lm_head.weight'] = tensors[EMBEDDING]
      Reflect.deleteProperty(tensors, EMBEDDING)
    })
    expect(bytesOf(embedding)).toEqual(bytesOf((await load(llama)).embedding))
  })

  test('gives way to a stored one that differs', async () => {
    const own = float32([358, 32], Array(358 * 32).fill(0.5))
    expect(bytesOf((await loadEdited((tensors) => (tensors['lm_head.weight'] = own))).head)).toEqual(
      own.bytes.toString('hex'),
    )
  })

  test('is not assumed when the config unties it', async () => {
    await expect(loadEdited(() => {}, { tie_word_embeddings: false })).rejects.toThrow(
      'lacks the tensor lm_head.weight',
    )
  })
})

test('reports every byte, and stops when cancelled', async () => {
  const reports = []
  await load(llama, { ...idleWork, report: (progress) => reports.push(progress) })
  const stored = Object.values(readRaw(join(llama, 'model.safetensors')))
  const total = stored.reduce((sum, { bytes }) => sum + bytes.length, 0)
  expect(reports.at(-1)).toMatchObject({ done: total, total })

  const controller = new AbortController()
  const work = { signal: controller.signal, report: ({ done }) => done && controller.abort() }
  await expect(load(llama, work)).rejects.toMatchObject({ name: 'AbortError' })
})
