// Indirect object identification: of two people, the one who is not named again receives the thing.
import task from '@resources/tasks/ioi.json'
import { slotTemplate } from './slot-template'
import { singleTokenWords, type Task } from './task'

const orders = { ABBA: '{IO} and {S1}', BABA: '{S1} and {IO}' }
const roles = {
  clean: { IO: '{name1}', S1: '{name2}', S2: '{name2}' },
  corrupt: { IO: '{name3}', S1: '{name4}', S2: '{name5}' },
  control: { IO: '{name6}', S1: '{name7}', S2: '{name7}' },
  answers: ['{name1}'],
  distractors: ['{name2}'],
  probes: ['{name1}'],
}

export const ioi: Task = (tokenizer) => {
  const words = singleTokenWords(tokenizer, { name: task.names, place: task.places, thing: task.things })
  return task.frames.map((frame, index) =>
    Object.entries(orders).map(([order, pair]) => {
      const text = frame.replace('{pair}', pair)
      const template = slotTemplate(tokenizer, { name: `${order}-${index + 1}`, text, words, ...roles })
      const { IO, S1, S2 } = template.positions
      return { ...template, positions: { IO: IO!, S1: S1!, 'S1+1': S1! + 1, S2: S2! } }
    }),
  )
}
