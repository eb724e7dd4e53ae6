import { InputError } from '@shared/failure'
import { toyTokenizer } from '@tests/toy-tokenizer'
import { describe, expect, it } from 'vitest'
import { inspectPrompts, tokenizePrompts } from './tokenize'

const words = ['to', ' to', ' is', 'Mary', ' Mary', 'John', ' John', ' Émile', ' 13', '00', '33', ' 33', ' 1300']
const toy = toyTokenizer(words)
const pair = { clean: 'to', corrupt: 'a', answers: [' Mary'], distractors: [' John'] }
const setOf = (rows, exact = false) => ({
  name: 'set',
  origin: { kind: 'file', path: 'set.jsonl' },
  exact,
  rows: rows.map((row, index) => ({ row: index + 1, ...row })),
})
const forCircuit = (rows, { tokenizer = toy, exact = false, bos = true } = {}) =>
  tokenizePrompts(setOf(rows, exact), tokenizer, { bos, purpose: 'circuit' })
const forLens = (rows) => tokenizePrompts(setOf(rows), toy, { bos: true, purpose: 'lens' })

describe.each([false, true])('spaces, where the tokenizer adds one of its own: %j', (addsSpace) => {
  const tokenizer = toyTokenizer(words, { addsSpace })
  it.each([
    ['a word gets its space', 'to', ['Mary', 'John'], 'to', [' Mary', ' John']],
    ['so does an accented one', 'to', ['Émile', ' John'], 'to', [' Émile', ' John']],
    ['digits get none, and do not fuse with the prompt', 'to 13', ['33', '00'], 'to 13', ['33', '00']],
    ['nor does a word after a newline', 'to\n', ['Mary', 'John'], 'to\n', ['Mary', 'John']],
    ['a trailing space moves, also onto digits', 'to is ', ['33', 'John'], 'to is', [' 33', ' John']],
    ['it is not doubled', 'to ', [' Mary', ' John'], 'to', [' Mary', ' John']],
    ['it stays where it is a token of its own', 'to is ', ['7', '8'], 'to is ', ['7', '8']],
    ['also before ids', 'to is ', [toy.id('7'), toy.id('8')], 'to is ', ['7', '8']],
    ['an id is never spaced', 'to ', [toy.id('Mary'), toy.id(' John')], 'to', ['Mary', ' John']],
  ])('%s', (_, clean, [answer, distractor], fed, scored) => {
    const row = { clean, corrupt: clean, control: clean, answers: [answer], distractors: [distractor] }
    const [prompt] = forCircuit([row], { tokenizer }).prompts
    expect(prompt.text).toBe(fed)
    for (const ids of [prompt.clean, prompt.corrupt, prompt.control]) expect(ids).toEqual([0, ...tokenizer.encode(fed)])
    expect(tokenizer.texts([...prompt.answers, ...prompt.distractors])).toEqual(scored)
  })
})

describe('for circuits', () => {
  it('says which answers it spaced', () => {
    const { notes } = forCircuit([pair, { ...pair, distractors: ['John'] }])
    expect(notes).toEqual({ spacedAnswers: [{ row: 2, text: ' John' }], droppedProbes: [], droppedRows: [] })
  })

  it('moves and adds no space in an exact set', () => {
    const row = { clean: 'to ', corrupt: 'a ', answers: ['Mary'], distractors: ['John'] }
    const { prompts, notes } = forCircuit([row, { ...row, clean: 'to', corrupt: 'a' }], { exact: true })
    expect(prompts.map(({ clean, answers }) => toy.texts([...clean, ...answers]))).toEqual([
      ['<s>', 'to', ' ', 'Mary'],
      ['<s>', 'to', 'Mary'],
    ])
    expect(notes.spacedAnswers).toEqual([])
  })

  it('counts an answer once, however it is written', () => {
    const [prompt] = forCircuit([{ ...pair, answers: ['Mary', ' Mary', toy.id(' Mary')] }]).prompts
    expect(prompt.answers).toEqual([toy.id(' Mary')])
  })

  it.each([
    ['abc', true, { S: 2, end: 3 }],
    ['abc', false, { S: 1, end: 2 }],
    ['<s>abc', true, { S: 2, end: 3 }],
  ])('puts labels on the same tokens of %j with bos %j', (clean, bos, positions) => {
    const row = { ...pair, clean, corrupt: clean, positions: { S: 1, end: 2 } }
    expect(forCircuit([row], { bos }).prompts[0].positions).toEqual(positions)
  })

  it.each([
    [{ answers: ['Maryx'] }, 'The answer " Maryx" is 2 tokens (" Mary", "x")'],
    [{ distractors: ['Mary'] }, '" Mary" is both an answer and a distractor'],
    [{ answers: [5000] }, 'The answer 5000 is read as a token id'],
    [{ clean: 'to ', answers: [''] }, 'One answer is empty'],
    [{ clean: 'to ', answers: ['7'] }, 'The answer " 7" is 2 tokens'],
    [{ corrupt: 'ab' }, 'The clean prompt has 2 tokens and the corrupt one has 3'],
    [{ corrupt: undefined, distractors: [] }, 'It has no "corrupt", no "distractors"'],
    [{ clean: ' ' }, 'The clean prompt is empty'],
    [{ clean: 'a'.repeat(20) }, 'The clean prompt has 21 tokens, and the model takes at most 20'],
    [{ positions: { S2: 1 } }, 'The position "S2" is at 1, but the last token is at 0'],
    [{ clean: 'ab', corrupt: 'ab', positions: { end: 0 } }, 'The position "end" is at 0, but the last token is at 1'],
    [{ clean: '€' }, 'The token "€"'],
  ])('refuses %j', (change, message) => {
    const run = () => forCircuit([pair, { ...pair, ...change }])
    expect(run).toThrow(InputError)
    expect(run).toThrow(`Row 2: ${message}`)
  })

  it('lists the first bad rows together, and counts the rest', () => {
    const run = () => forCircuit(Array(25).fill({ ...pair, corrupt: 'ab' }))
    expect(run).toThrow(/has 25 bad rows:\n {2}Row 1: .*Row 10: [^\n]*\n {2}… and 15 more\.$/s)
  })

  it('is not stopped by probes or controls', () => {
    expect(forCircuit([{ ...pair, probes: ['London'], control: 'a'.repeat(30) }]).prompts).toHaveLength(1)
  })

  it('refuses an empty set', () => expect(() => forCircuit([])).toThrow('has no rows'))
})

describe('for lenses', () => {
  it('leaves out and lists probes without a spelling, and rows without a probe', () => {
    const { prompts, notes } = forLens([
      { clean: 'to ', probes: ['mary', ' Mary', 'London', toy.id('33')] },
      { clean: 'to', probes: ['Rome'] },
      { clean: 'to' },
    ])
    expect(prompts).toMatchObject([{ row: 1, text: 'to', template: '', probeWords: ['mary', ' Mary', '33'] }])
    expect(toy.texts(prompts[0].probes)).toEqual([' Mary', 'Mary', '33'])
    expect(notes.droppedProbes).toEqual([
      { row: 1, probe: 'London' },
      { row: 2, probe: 'Rome' },
    ])
    expect(notes.droppedRows).toEqual([2, 3])
  })

  it('is not stopped by answers, corrupt prompts or labels', () => {
    const row = { clean: 'to', corrupt: 'abc', answers: ['London'], positions: { S: 9 }, probes: ['Mary'] }
    expect(forLens([row]).prompts[0].positions).toEqual({ end: 1 })
  })

  it.each([
    [{ clean: 'to' }, 'has no probes'],
    [{ clean: 'to', probes: ['Rome'] }, 'no probe that is one token for this model (row 1 has "Rome")'],
    [{ clean: 'to', probes: ['Mary'], control: 'a'.repeat(30) }, 'Row 1: The control prompt has 31 tokens'],
  ])('refuses %j', (row, message) => expect(() => forLens([row])).toThrow(message))
})

it('inspection shows each row as it would be fed, with its problems', () => {
  const rows = [
    { ...pair, clean: 'to ', probes: ['John'] },
    { ...pair, corrupt: 'ab', probes: ['Rome'] },
    { clean: '€' },
  ]
  const [good, bad, unreadable] = inspectPrompts(setOf(rows), toy, true)
  expect(good).toMatchObject({
    clean: [{ id: 0, text: '<s>' }, { text: 'to' }],
    control: null,
    answers: [{ text: ' Mary' }],
    probes: [{ text: ' John' }, { text: 'John' }],
    positions: { end: 1 },
    problems: [],
  })
  expect(bad.corrupt).toHaveLength(3)
  expect(bad.problems).toEqual([expect.stringContaining('lengths must be equal'), expect.stringContaining('"Rome"')])
  expect(unreadable.problems).toEqual([expect.stringContaining('€')])
})
