import { resolve } from 'node:path'
import { toyTokenizer } from '@tests/toy-tokenizer'
import { expect, it } from 'vitest'
import { openCheckpoint } from '../../engine/model/checkpoint'
import { tokenizePrompts } from '../tokenize'
import { generateTask } from './generate'

const work = { signal: new AbortController().signal, report() {} }
const { tokenizer: tiny } = await openCheckpoint(resolve('tests/fixtures/tiny-gpt2/model'), work)
const words = [' Ada', ' Ben', ' Eli', ' Fay', ' Gus', ' Hal', ' Ivy', ' park', ' map']
const spacing = toyTokenizer(words, { addsSpace: true, context: 128 })
const generate = (count, tokenizer = tiny, seed = 0) =>
  generateTask({ kind: 'task', task: 'ioi', count, seed }, tokenizer)

it.each([
  ['byte-level', tiny],
  ['SentencePiece-style', spacing],
])('labels the right tokens for a %s tokenizer', (_, tokenizer) => {
  const { prompts, notes } = tokenizePrompts(generate(240, tokenizer), tokenizer, { bos: true, purpose: 'circuit' })
  expect(notes.spacedAnswers).toEqual([])
  const lengths = new Map()
  for (const { clean, corrupt, control, answers, distractors, probes, positions, template } of prompts) {
    const { IO, S1, S2, end } = positions
    const names = (ids) => [ids[IO], ids[S1], ids[S2]]
    expect(names(clean)).toEqual([answers[0], distractors[0], distractors[0]])
    expect(probes).toEqual(answers)
    expect([positions['S1+1'], end]).toEqual([S1 + 1, clean.length - 1])
    expect(IO < S1).toBe(template.startsWith('ABBA'))
    expect(control[S1]).toBe(control[S2])
    expect(new Set([clean, corrupt, control].flatMap(names)).size).toBe(7)
    const rest = (ids) => ids.filter((_, index) => ![IO, S1, S2].includes(index))
    expect([rest(corrupt), rest(control)]).toEqual([rest(clean), rest(clean)])
    expect(lengths.get(template) ?? clean.length).toBe(clean.length)
    lengths.set(template, clean.length)
  }
  expect(lengths.size).toBe(24)
})

it.each([
  [4, 4, 1],
  [32, 10, 3],
  [100, 10, 10],
  [118, 10, 11],
  [120, 12, 10],
  [1000, 24, 41],
])('spreads %i rows over %i templates of at least %i, half in each order', (count, templates, fewest) => {
  const names = generate(count).rows.map(({ template }) => template)
  const sizes = [...new Set(names)].map((name) => names.filter((other) => other === name).length)
  expect([sizes.length, Math.min(...sizes)]).toEqual([templates, fewest])
  expect(names.filter((name) => name.startsWith('ABBA'))).toHaveLength(count / 2)
})

it('follows the seed', () => {
  expect(generate(20, tiny, 1)).toEqual(generate(20, tiny, 1))
  expect(generate(20, tiny, 1).rows).not.toEqual(generate(20, tiny, 2).rows)
})

it('says why it cannot be built', () => {
  expect(() => generate(10, toyTokenizer(words.slice(1)))).toThrow(
    /ioi task cannot be built.*"name" has 6 words of one token, and it needs 7/,
  )
})
