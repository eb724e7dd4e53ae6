// Induction: a run of random words starts again, … A B … A, and the word that followed A before comes next.
import task from '@resources/tasks/induction.json'
import { slotTemplate } from './slot-template'
import { singleTokenWords, type Task } from './task'

export const induction: Task = (tokenizer) => {
  const words = singleTokenWords(tokenizer, { word: task.words })
  return task.runs.map(({ length, repeated }) => {
    const run = Array.from({ length }, (_, index) => `{word${index + 1}}`)
    const slots = run.map((_, index) => `first${index + 1}`)
    const firstCopy = (offset: number) =>
      Object.fromEntries(slots.map((slot, index) => [slot, `{word${offset + index + 1}}`]))
    const template = slotTemplate(tokenizer, {
      name: `repeat-${repeated}-of-${length}`,
      text: [task.opening, ...slots.map((slot) => `{${slot}}`), ...run.slice(0, repeated)].join(' '),
      words,
      clean: firstCopy(0),
      corrupt: firstCopy(length),
      control: firstCopy(length),
      answers: [run[repeated]!],
      distractors: run.toSpliced(repeated, 1),
      probes: [run[repeated]!],
    })
    const A1 = template.positions[`first${repeated}`]!
    return [{ ...template, positions: { A1, B1: A1 + 1 } }]
  })
}
