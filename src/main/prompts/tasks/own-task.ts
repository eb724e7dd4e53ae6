// A task that the user defines with templates and word lists.
import { parse } from 'node:path'
import { InputError } from '@shared/failure'
import { taskDefinitionSchema, type TaskDefinition } from '@shared/tasks'
import { isObject, parseJson } from '../../files/json'
import { quote } from '../row-faults'
import { readText } from '../../files/text-file'
import type { Tokenizer } from '../tokenizer'
import { slotTemplate } from './slot-template'
import { singleTokenWords, splitForms, type Template } from './task'

const mostListed = 10

export async function readTaskFile(path: string): Promise<TaskDefinition> {
  const { value, fault } = parseJson(await readText(path))
  if (!isObject(value) || !('templates' in value)) {
    throw new InputError(
      `${path} ${fault ? `is not valid JSON (${fault})` : 'has no "templates"'}. A task is a JSON object with ` +
        '"templates" and "words"; a file of finished prompts goes to --prompts.',
    )
  }
  const { data, error } = taskDefinitionSchema.safeParse({ name: parse(path).name, ...value })
  if (data) return data
  const faults = error.issues.map(({ path: keys, message }) => {
    const place = keys.map((key) => (typeof key === 'number' ? `number ${key + 1}` : quote(key))).join(', ')
    return `  ${place || 'The task'}: ${message}.`
  })
  throw new InputError([`${path} is not a valid task:`, ...[...new Set(faults)].slice(0, mostListed)].join('\n'))
}

/** One group, so that every template is used whatever the count. */
export function ownTemplates({ templates, ...task }: TaskDefinition, tokenizer: Tokenizer): Template[][] {
  const words = singleTokenWords(tokenizer, task.words)
  return [
    templates.map((text, index) => slotTemplate(tokenizer, { ...task, name: `template-${index + 1}`, text, words })),
  ]
}

export function leftOutNotes({ words }: TaskDefinition, tokenizer: Tokenizer): string[] {
  const split = new Set(Object.values(words).flatMap((list) => list.flatMap((entry) => splitForms(tokenizer, entry))))
  if (split.size === 0) return []
  const listed = [...split].slice(0, mostListed).map(quote).join(', ')
  const rest = split.size > mostListed ? ` and ${split.size - mostListed} more` : ''
  return [`Left out, as not one token for this model: ${listed}${rest}.`]
}
