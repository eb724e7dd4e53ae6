import { expect, test } from 'vitest'
import { openCheckpoint } from './checkpoint'

const work = { signal: new AbortController().signal, report() {} }

test.each(['gpt2', 'llama'])('opens tiny-%s', async (family) => {
  const checkpoint = await openCheckpoint(`tests/fixtures/tiny-${family}/model`, work)
  expect(checkpoint.info).toMatchObject({ family, layers: 4, bos: { id: 0, text: '<|endoftext|>' } })
  const { encode, token } = checkpoint.tokenizer
  expect(encode('he walked €').map((id) => token(id).text)).toEqual([
    'he',
    ' walked',
    ' ',
    '<0xE2>',
    '<0x82>',
    '<0xAC>',
  ])
  const weights = await checkpoint.loadWeights(work)
  expect(weights.head).toBe(weights.embedding)
  expect(weights.blocks[3].query.weight.data).toHaveLength(32 * 32)
})
