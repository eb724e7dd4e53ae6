import { toyTokenizer } from '@tests/toy-tokenizer'
import { describe, expect, it } from 'vitest'
import { encodePrompt, encodeText, probeSpellings } from './encode'

const words = ['Paris', ' Paris', ' paris', ' PARIS', 'ing']
const toy = toyTokenizer(words, { context: 4 })

describe('BOS', () => {
  it.each([
    ['Paris', true, ['<s>', 'Paris']],
    ['Paris', false, ['Paris']],
    ['<s>Paris', true, ['<s>', 'Paris']],
    ['<s>Paris', false, ['<s>', 'Paris']],
  ])('%j with bos %j', (text, bos, expected) => expect(toy.texts(encodeText(toy, text, bos))).toEqual(expected))

  it('is left out for a model that has none', () => {
    expect(encodeText(toyTokenizer(words, { hasBos: false }), 'Paris', true)).toEqual([toy.id('Paris')])
  })
})

describe('a typed prompt', () => {
  it('keeps its spaces', () => expect(toy.texts(encodePrompt(toy, 'Paris ', true))).toEqual(['<s>', 'Paris', ' ']))
  it('may not be empty', () => expect(() => encodePrompt(toy, '', true)).toThrow('The prompt is empty'))
  it('may fill the context, BOS included, and no more', () => {
    expect(encodePrompt(toy, 'abcd', false)).toHaveLength(4)
    expect(() => encodePrompt(toy, 'abcd', true)).toThrow('has 5 tokens, and the model takes at most 4')
  })
})

describe.each([false, true])('probes, where the tokenizer adds a space: %j', (addsSpace) => {
  const tokenizer = toyTokenizer(words, { addsSpace })
  it.each([
    ['paris', [' paris', ' Paris', 'Paris']],
    ['PARIS', [' PARIS', ' paris', ' Paris', 'Paris']],
    [' paris', [' paris']],
    ['ing', ['ing']],
    [' ing', []],
    ['London', []],
    ['', []],
    [1, ['\n']],
    [tokenizer.vocabulary, []],
  ])('%j stands for %j', (probe, spellings) => {
    expect(tokenizer.texts(probeSpellings(tokenizer, probe))).toEqual(spellings)
  })
})
