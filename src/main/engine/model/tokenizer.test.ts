import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { fixtures, useScratch } from '@tests/support/scratch'
import { Config } from './families/config'
import { openTokenizer } from './tokenizer'

const scratch = useScratch()
const read = (path) => JSON.parse(readFileSync(path, 'utf8'))
const { texts, ids } = read(join(fixtures, 'tokenizers/expected.json'))
const open = (folder, config = {}, vocabulary = 1000) =>
  openTokenizer(folder, new Config(config, 'config.json'), { vocabulary, context: 128 })
const fixture = (name) => join(fixtures, 'tokenizers', name)

function edited(name, edit, settings?) {
  const folder = scratch.folder()
  const json = read(join(fixture(name), 'tokenizer.json'))
  edit(json)
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(json))
  if (settings) writeFileSync(join(folder, 'tokenizer_config.json'), JSON.stringify(settings))
  return folder
}

test.each(Object.keys(ids))("%s gives the ids of Python's tokenizers", async (name) => {
  const { encode } = await open(fixture(name))
  texts.forEach((text, index) => expect(encode(text), JSON.stringify(text)).toEqual(ids[name][index]))
})

describe("a token's text", () => {
  test.each([
    ['gpt2', ''],
    ['neox', ''],
    ['llama3', ''],
    ['gemma', ''],
    ['llama2', ' '],
    ['mistral', ' '],
  ])('in %s keeps spaces and shows partial bytes', async (name, start) => {
    const { encode, token } = await open(fixture(name))
    const pieces = encode("John  gave a  drink , don't\n€<s>").map((id) => token(id).text)
    expect(pieces.join('')).toBe(`${start}John  gave a  drink , don't\n<0xE2><0x82><0xAC><s>`)
  })

  test('has whole characters beside partial ones', async () => {
    const { token } = await open(
      edited('gpt2', ({ model }) => Object.assign(model.vocab, { 'ĠÃ©âĤ': 900, 'ï»¿': 901 })),
    )
    expect([token(900).text, token(901).text]).toEqual([' é<0xE2><0x82>', '\ufeff'])
  })

  test("exists past the tokenizer's end", async () => {
    expect((await open(fixture('qwen'))).token(999)).toEqual({ id: 999, text: '<unused 999>' })
  })
})

describe('BOS', () => {
  const bos = async (settings, config) =>
    (
      await open(
        edited('gpt2', () => {}, settings),
        config,
      )
    ).bos

  test("is the tokenizer's, and else the config's", async () => {
    expect(await bos({ bos_token: '</s>' }, { bos_token_id: 7 })).toBe(1)
    expect(await bos({ bos_token: { content: '<s>' } }, { bos_token_id: 7 })).toBe(0)
    expect(await bos({ bos_token: null }, { bos_token_id: 7 })).toBeNull()
    expect(await bos({}, { bos_token_id: 7 })).toBe(7)
    expect(await bos(undefined, { bos_token_id: 0 })).toBe(0)
    expect(await bos(undefined, { text_config: { bos_token_id: 2 } })).toBe(2)
    expect(await bos({}, {})).toBeNull()
  })

  test('must be a token of the model', async () => {
    await expect(bos({ bos_token: '<start>' }, {})).rejects.toThrow('bos_token "<start>" is not among')
    await expect(bos({}, { bos_token_id: 50256 })).rejects.toThrow('bos_token_id 50256 is not among')
  })
})

test('refuses text with a token that the model has no row for', async () => {
  const { encode } = await open(fixture('gpt2'), {}, 1)
  expect(() => encode('<s></s>')).toThrow('"</s>" is not among')
})

test.each([
  ['Unigram', (json) => (json.model.type = 'Unigram')],
  ['dropout', (json) => (json.model.dropout = 0.1)],
  ['Precompiled', (json) => (json.normalizer = { type: 'Sequence', normalizers: [{ type: 'Precompiled' }] })],
  ['Punctuation', (json) => (json.pre_tokenizer = { type: 'Punctuation' })],
  ['removed', (json) => (json.pre_tokenizer.pretokenizers[0].behavior = 'removed')],
  ['single_word', (json) => (json.added_tokens[0].single_word = true)],
])('refuses %s, which the library would get wrong', async (name, edit) => {
  await expect(open(edited('llama3', edit))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(name),
  })
})
