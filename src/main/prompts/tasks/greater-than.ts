// Greater-than: a span that starts in 1732 and ends in 17__ ends in a year above 32.
import task from '@resources/tasks/greater-than.json'
import { encodeContinuation } from '../encode'
import { slotTemplate } from './slot-template'
import { singleTokenWords, Unbuildable, type Task } from './task'
import { startYear, twoDigits, yearChoices } from './years'

export const greaterThan: Task = (tokenizer) => {
  const split = twoDigits.find((year) => encodeContinuation(tokenizer, year).length !== 1)
  if (split) throw new Unbuildable(`every two-digit year must be one token, and "${split}" is not`)
  // 01 is the corrupt prompt's year, and nothing lies above 99.
  const words = {
    ...singleTokenWords(tokenizer, { event: task.events }),
    century: task.centuries,
    year: twoDigits.slice(2, 99),
  }
  const roles = { clean: { XX1: '{century}', YY: '{year}' }, corrupt: { YY: '01' } }

  return task.frames.map((text, index) => {
    const template = slotTemplate(tokenizer, { name: `span-${index + 1}`, text, words, ...roles })
    const draw: typeof template.draw = (random) => {
      const row = template.draw(random)
      return { ...row, ...yearChoices(startYear(row.clean)!.YY) }
    }
    return [{ ...template, draw }]
  })
}
