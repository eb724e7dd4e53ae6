// What every built-in task promises, and what sva, greater-than and induction each do. ioi is in generate.test.ts.
import greaterThan from '@resources/tasks/greater-than.json'
import induction from '@resources/tasks/induction.json'
import ioi from '@resources/tasks/ioi.json'
import sva from '@resources/tasks/sva.json'
import { taskNames } from '@shared/prompts'
import { toyTokenizer } from '@tests/toy-tokenizer'
import { describe, expect, it } from 'vitest'
import { tokenizePrompts } from '../tokenize'
import { generateTask } from './generate'

const years = Array.from({ length: 100 }, (_, year) => `${year}`.padStart(2, '0'))
const nouns = sva.nouns.slice(0, 8).map((pair) => pair.split('/'))
const words = [
  ...[ioi.names.slice(0, 9), 'park', 'map', nouns, sva.adjectives.slice(0, 9), 'is', 'are', 'has', 'was', 'were'],
  ...[greaterThan.centuries, 'war', 'siege', 'feud', 'truce', induction.words.slice(0, 30)],
]
  .flat(2)
  .map((word) => ` ${word}`)
// As in GPT-2, some years are one token, and then have no YY.
const tokenizer = toyTokenizer([...words, ...years, ' 1750', ' 1201'], { context: 128 })
const generate = (task, settings = {}, own = tokenizer) =>
  generateTask({ kind: 'task', task, count: 100, seed: 0, ...settings }, own)
const promptsOf = (task, count) =>
  tokenizePrompts(generate(task, { count }), tokenizer, { bos: true, purpose: 'circuit' }).prompts
const text = (id) => tokenizer.token(id).text
const changed = ({ clean, corrupt }) => [...clean.keys()].filter((index) => clean[index] !== corrupt[index])

describe.each(taskNames)('%s', (task) => {
  it('gives ten templates of ten different, equally long prompts', () => {
    const prompts = promptsOf(task, 100)
    expect(new Set(prompts.map(({ text }) => text)).size).toBe(100)
    const templates = [...Map.groupBy(prompts, ({ template }) => template).values()]
    const shapes = templates.map((own) => [own.length, new Set(own.map(({ clean }) => clean.length)).size])
    expect(shapes).toEqual(Array(10).fill([10, 1]))
  })

  it('shares no text between its splits, whatever the seeds', () => {
    const texts = (split) =>
      [0, 1].flatMap((seed) => generate(task, { split, seed }).rows.flatMap(({ clean, corrupt }) => [clean, corrupt]))
    const [find, score] = [new Set(texts('find')), texts('score')]
    expect(Math.min(find.size, score.length)).toBeGreaterThan(150)
    expect(score.filter((prompt) => find.has(prompt))).toEqual([])
  })

  it('says so where the tokenizer lacks its words', () => {
    expect(() => generate(task, {}, toyTokenizer([]))).toThrow(`The ${task} task cannot be built for this model: `)
  })
})

it('sva flips the subject alone, and scores the verb that agrees', () => {
  const numberOf = (id) => nouns.find((pair) => pair.includes(text(id).trim())).indexOf(text(id).trim())
  const prompts = promptsOf('sva', 240)
  for (const prompt of prompts) {
    const { clean, corrupt, answers, distractors, positions, template } = prompt
    const plural = numberOf(clean[positions.subject])
    expect(changed(prompt)).toEqual([positions.subject])
    const forms = (plural ? [corrupt, clean] : [clean, corrupt]).map((ids) => text(ids[positions.subject]).trim())
    expect(nouns).toContainEqual(forms)
    // " have" is no token here, so " has" is left out with it.
    expect(plural ? [' are is', ' were was'] : [' is are', ' was were']).toContain(
      text(answers[0]) + text(distractors[0]),
    )
    expect(template).toMatch(plural ? /^plural/ : /^singular/)
    expect('attractor' in positions).toBe(template.includes('attractor'))
    if ('attractor' in positions) expect(numberOf(clean[positions.attractor])).toBe(1 - plural)
  }
  expect(prompts.filter(({ positions }) => 'attractor' in positions)).toHaveLength(120)
})

it('greater-than turns YY into 01, and parts the years at it', () => {
  for (const prompt of promptsOf('greater-than', 600)) {
    const { clean, corrupt, answers, distractors, positions } = prompt
    const YY = text(clean[positions.YY])
    expect([changed(prompt), text(corrupt[positions.YY])]).toEqual([[positions.YY], '01'])
    expect([clean[positions.XX1], positions.XX1 + 1]).toEqual([clean.at(-1), positions.YY])
    expect(answers.map(text)).toEqual(years.filter((year) => year > YY))
    expect(distractors.map(text)).toEqual(years.filter((year) => year <= YY))
  }
})

it('induction replaces the first copy, and scores the next word against the rest of the run', () => {
  for (const prompt of promptsOf('induction', 120)) {
    const { clean, corrupt, answers, distractors, positions } = prompt
    const run = changed(prompt).map((index) => clean[index])
    const repeat = clean.slice(changed(prompt).at(-1) + 1)
    expect(repeat).toEqual(run.slice(0, repeat.length))
    expect([clean[positions.A1], clean[positions.B1]]).toEqual([clean.at(-1), run[repeat.length]])
    expect([answers, distractors]).toEqual([[run[repeat.length]], run.toSpliced(repeat.length, 1)])
    expect(changed(prompt).filter((index) => run.includes(corrupt[index]))).toEqual([])
  }
})
