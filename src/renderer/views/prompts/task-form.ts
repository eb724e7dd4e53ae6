// The form for a task of one's own, as plain lines of text, and the definition that it stands for.
import { taskDefinitionSchema, type TaskDefinition } from '@shared/tasks'

export const exampleForm = {
  name: 'my task',
  templates:
    'When {name1} and {name2} went to the {place}, {giver} gave a book to\nAfter {name2} met {name1} at the {place}, {giver} passed a note to',
  words: 'name: Mary, John, Tom, Anna, Paul, Kate, Mark, Jane\nplace: park, store, school, station',
  clean: 'giver: {name2}',
  corrupt: 'giver: {name3}',
  answers: '{name1}',
  distractors: '{name2}',
  probes: '',
}
export type TaskForm = typeof exampleForm

const pieces = (text: string, separator: string) =>
  text
    .split(separator)
    .map((piece) => piece.trim())
    .filter(Boolean)

/** Lines of `name: rest`. A line without a colon gets an empty rest, which the schema refuses. */
const named = (text: string) =>
  pieces(text, '\n').map((line) => {
    const [name, ...rest] = line.split(':')
    return [name!.trim(), rest.join(':').trim()] as const
  })

/** `noun (one/many): key/keys, dog/dogs` gives each entry its forms by name. */
function wordList([heading, words]: readonly [string, string]) {
  const [, list, forms] = /^(.*?)\s*(?:\((.*)\))?$/.exec(heading)!
  const withForms = (entry: string) =>
    Object.fromEntries(pieces(forms!, '/').map((form, index) => [form, pieces(entry, '/')[index] ?? '']))
  return [list!, pieces(words, ',').map((entry) => (forms ? withForms(entry) : entry))] as const
}

export function readForm(form: TaskForm): { definition?: TaskDefinition; faults: string[] } {
  const given = (field: keyof TaskForm, read: (text: string) => unknown) =>
    form[field].trim() && { [field]: read(form[field]) }
  const [slots, list] = [(text: string) => Object.fromEntries(named(text)), (text: string) => pieces(text, ',')]
  const { data, error } = taskDefinitionSchema.safeParse({
    name: form.name.trim(),
    templates: pieces(form.templates, '\n'),
    words: Object.fromEntries(named(form.words).map(wordList)),
    ...given('clean', slots),
    ...given('corrupt', slots),
    ...given('answers', list),
    ...given('distractors', list),
    ...given('probes', list),
  })
  const faults = error?.issues.map(({ path, message }) => {
    const place = path.map((key) => (typeof key === 'number' ? key + 1 : String(key))).join(' ')
    return `${place || 'The task'}: ${message}.`
  })
  return { definition: data, faults: [...new Set(faults)] }
}
