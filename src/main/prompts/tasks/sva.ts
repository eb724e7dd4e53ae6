// Subject–verb agreement: the verb follows the subject's number, even past a nearer noun of the other number.
import task from '@resources/tasks/sva.json'
import { slotTemplate } from './slot-template'
import { singleTokenWords, type Task } from './task'

const numbers = [
  ['singular', 'plural'],
  ['plural', 'singular'],
] as const
const withForms = (pairs: string[]) =>
  pairs.map((pair) => pair.split('/')).map(([singular, plural]) => ({ singular: singular!, plural: plural! }))

export const sva: Task = (tokenizer) => {
  const lists = { noun: withForms(task.nouns), verb: withForms(task.verbs), adjective: task.adjectives }
  const words = singleTokenWords(tokenizer, lists)
  return task.frames.map((text, index) =>
    numbers.map(([own, other]) => {
      const attracted = text.includes('{attractor}')
      return slotTemplate(tokenizer, {
        name: `${own}-${attracted ? 'attractor' : 'plain'}-${index + 1}`,
        text,
        words,
        clean: { subject: `{noun1.${own}}`, ...(attracted && { attractor: `{noun2.${other}}` }) },
        corrupt: { subject: `{noun1.${other}}` },
        answers: [`{verb.${own}}`],
        distractors: [`{verb.${other}}`],
      })
    }),
  )
}
