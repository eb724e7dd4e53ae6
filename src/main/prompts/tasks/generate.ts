import type { PromptSet, TaskName, TaskOrigin } from '@shared/prompts'
import { RandomStream } from '../../random/stream'
import type { Tokenizer } from '../tokenizer'
import { ioi } from './ioi'
import type { Task, Template } from './task'

const tasks: Record<TaskName, Task> = { ioi }

/** Mean ablation wants ten rows in a template, and intervals speak for other templates only from ten up. */
const rowsPerTemplate = 10
const fewestTemplates = 10

function chooseTemplates(groups: Template[][], count: number): Template[] {
  const chosen: Template[] = []
  for (const group of groups) {
    if (chosen.length >= fewestTemplates && (chosen.length + group.length) * rowsPerTemplate > count) break
    chosen.push(...group)
  }
  return chosen
}

/** The same origin and tokenizer always give the same rows. They take the templates in turn. */
export function generateTask(origin: TaskOrigin, tokenizer: Tokenizer): PromptSet {
  const templates = chooseTemplates(tasks[origin.task](tokenizer), origin.count)
  const random = new RandomStream(origin.seed, 'task', origin.task)
  const rows = Array.from({ length: origin.count }, (_, index) => {
    const template = templates[index % templates.length]!
    return { row: index + 1, ...template.draw(random), template: template.name }
  })
  return { name: origin.task, origin, exact: false, rows }
}
