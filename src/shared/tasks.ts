// A task of the user's own: templates with slots, and the word lists that fill them.
import { z } from 'zod'

/** Slot → what is written there: a word, or a reference such as `{name2}` or `{country1.capital}`. */
const fillings = z.record(z.string(), z.string().min(1))
const choices = z.array(z.string().min(1)).min(1)
const word = z.string().trim().min(1)
/** A word, or its forms by name, as in `{"one": "key", "many": "keys"}`. */
const entry = z.union([word, z.record(z.string(), word)], 'must be a word in quotes, or an object of such words')

const fields = z.strictObject({
  name: z.string().min(1),
  templates: z.array(z.string().min(1)).min(1),
  words: z.record(z.string(), z.array(entry).min(1)),
  /** Each slot named here is also a position label. Any other slot is itself a reference. */
  clean: fillings.optional(),
  /** The slots that differ from the clean prompt's. */
  corrupt: fillings.optional(),
  control: fillings.optional(),
  answers: choices.optional(),
  distractors: choices.optional(),
  probes: choices.optional(),
})
export type TaskDefinition = z.infer<typeof fields>
export type WordLists = TaskDefinition['words']

export const slotPattern = /\{([^{}]*)\}/g
export const slotsOf = (text: string) => [...text.matchAll(slotPattern)].map((match) => match[1]!)

/** `country2.capital` is the form `capital` of the second entry that a row draws from the list `country`. */
export function parseReference(reference: string): { list: string; draw: number; form?: string } {
  const [, list, draw, form] = /^(.*?)([1-9]\d*)?(?:\.(.*))?$/s.exec(reference)!
  return { list: list!, draw: Number(draw ?? 1), form }
}

function referenceFault(reference: string, words: WordLists): string | null {
  const { list, draw, form } = parseReference(reference)
  const entries = Object.hasOwn(words, list) ? words[list]! : null
  if (!entries) return `{${reference}} names no word list. Use one of: ${Object.keys(words).join(', ')}`
  if (draw > entries.length) return `{${reference}} needs ${draw} different words. Add more to "${list}"`
  const odd = entries.find((each) => (typeof each === 'string' ? form !== undefined : !Object.hasOwn(each, form ?? '')))
  if (odd === undefined) return null
  return form === undefined
    ? `{${reference}} must say which form it means, as in {${reference}.${Object.keys(odd)[0]}}`
    : `{${reference}} needs "${form}" in every entry of "${list}". Add it to ${JSON.stringify(odd)}`
}

function* faultsOf(task: TaskDefinition): Generator<[path: (string | number)[], message: string | null]> {
  const { templates, words, clean = {} } = task
  for (const list of Object.keys(words)) {
    if (/\d$|\./.test(list)) yield [['words', list], "a list's name may not hold a dot or end in a digit. Rename it"]
  }
  for (const [index, text] of templates.entries()) {
    const slots = slotsOf(text)
    const path = ['templates', index]
    if (/[{}]/.test(text.replace(slotPattern, ''))) yield [path, 'a brace has no partner. Write a slot as {name}']
    for (const slot of slots) if (!Object.hasOwn(clean, slot)) yield [path, referenceFault(slot, words)]
    for (const role of ['clean', 'corrupt', 'control'] as const) {
      for (const slot of Object.keys(task[role] ?? {})) {
        if (!slots.includes(slot)) yield [path, `"${role}" fills {${slot}}, which is not here. Add the slot`]
      }
    }
  }
  for (const role of ['clean', 'corrupt', 'control', 'answers', 'distractors', 'probes'] as const) {
    for (const text of Object.values(task[role] ?? {})) {
      for (const reference of slotsOf(text)) yield [[role], referenceFault(reference, words)]
    }
  }
  if ('end' in clean) yield [['clean'], 'the label "end" is always the last token. Rename that slot']
  if (!task.probes && !(task.corrupt && task.answers && task.distractors)) {
    yield [[], 'give "corrupt", "answers" and "distractors" for circuits, or "probes" for lenses']
  }
}

export const taskDefinitionSchema = fields.superRefine((task, context) => {
  for (const [path, message] of faultsOf(task)) if (message) context.addIssue({ code: 'custom', path, message })
})
