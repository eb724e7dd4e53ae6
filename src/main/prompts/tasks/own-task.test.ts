import { scratchFile } from '@tests/scratch-file'
import { toyTokenizer } from '@tests/toy-tokenizer'
import { expect, it } from 'vitest'
import { generateTask } from './generate'
import { readTaskFile } from './own-task'

const languages = { Peru: 'Spanish', Chile: 'Spanish', Italy: 'Italian', Wales: 'Welsh', Narnia: 'Narnian' }
const task = {
  templates: ['In {place} they speak', '{place} speaks {how}'],
  words: { land: Object.entries(languages).map(([name, tongue]) => ({ name, tongue })), how: ['only', 'only'] },
  clean: { place: '{land1.name}' },
  corrupt: { place: '{land2.name}' },
  answers: ['{land1.tongue}'],
  distractors: ['{land2.tongue}'],
}
const words = ['Peru', 'Chile', 'Italy', 'Wales', 'Spanish', 'Italian', 'Welsh', 'only'].map((word) => ` ${word}`)
// At the start of a text, only two of the names are one token.
const tokenizer = toyTokenizer([...words, 'In', 'Peru', 'Italy'])
const read = (changes) => readTaskFile(scratchFile('tongues.json', JSON.stringify({ ...task, ...changes })))
async function generate(changes = {}, split = undefined) {
  const definition = await read(changes)
  return generateTask({ kind: 'task', task: definition.name, definition, count: 20, seed: 0, split }, tokenizer)
}

it('gives every prompt whose slots are single tokens, once, and says what it left out', async () => {
  const { name, rows, notes } = await generate()
  expect(name).toBe('tongues')
  expect(rows.map(({ clean, positions }) => [clean, positions.place]).sort()).toEqual([
    ...['Chile', 'Italy', 'Peru', 'Wales'].map((land) => [`In ${land} they speak`, 1]),
    ['Italy speaks only', 0],
    ['Peru speaks only', 0],
  ])
  const spokenIn = (prompt) => [` ${languages[/Peru|Chile|Italy|Wales/.exec(prompt)]}`]
  for (const { clean, corrupt, answers, distractors } of rows) {
    expect([answers, distractors]).toEqual([spokenIn(clean), spokenIn(corrupt)])
    expect(answers).not.toEqual(distractors)
  }
  expect(notes).toEqual([
    'Left out, as not one token for this model: "Narnia", "Narnian".',
    'Its words gave 6 different prompts, not the 20 asked for.',
  ])
})

it('parts its prompts between the splits', async () => {
  const prompts = async (split) => (await generate({}, split)).rows.map(({ clean }) => clean)
  expect([...(await prompts('find')), ...(await prompts('score'))].sort()).toEqual((await prompts()).sort())
})

it.each([
  [{ templates: ['In {place} {when}'] }, '"templates", number 1: {when} names no word list. Use one of: land, how'],
  [{ templates: ['In {place} {how'] }, 'a brace has no partner'],
  [{ templates: ['Here {how}'] }, '"clean" fills {place}, which is not here'],
  [{ answers: ['{land}'] }, '"answers": {land} must say which form it means, as in {land.name}'],
  [{ answers: ['{land.king}'] }, '{land.king} needs "king" in every entry of "land"'],
  [{ corrupt: { place: '{land9.name}' } }, 'needs 9 different words'],
  [{ corrupt: undefined }, 'give "corrupt", "answers" and "distractors"'],
  [{ distractor: [] }, 'Unrecognized key: "distractor"'],
  [{ words: { ...task.words, how: [7] } }, '"words", "how", number 1: must be a word in quotes'],
  [{ templates: undefined }, 'a file of finished prompts goes to --prompts'],
  [{ corrupt: { place: '{land5.name}' } }, 'its list "land" has 4 words of one token, and it needs 5. Left out'],
  [{ corrupt: { place: 'New York' } }, 'cannot be built for this model: its words gave no row'],
])('refuses %j', (changes, message) => expect(generate(changes)).rejects.toThrow(message))
