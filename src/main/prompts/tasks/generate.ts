import { createHash } from 'node:crypto'
import { InputError } from '@shared/failure'
import { splits, taskNames, type PromptRow, type PromptSet, type TaskName, type TaskOrigin } from '@shared/prompts'
import { RandomStream } from '../../random/stream'
import { quote } from '../row-faults'
import type { Tokenizer } from '../tokenizer'
import { greaterThan } from './greater-than'
import { induction } from './induction'
import { ioi } from './ioi'
import { leftOutNotes, ownTemplates } from './own-task'
import { sva } from './sva'
import { Unbuildable, type DrawnRow, type Task, type Template } from './task'

const tasks: Record<TaskName, Task> = { ioi, sva, 'greater-than': greaterThan, induction }

/** Mean ablation wants ten rows in a template, and intervals speak for other templates only from ten up. */
const rowsPerTemplate = 10
const fewestTemplates = 10
/** After so many draws without a new row, a template counts as used up. */
const mostMisses = 2000

function templateGroups({ task, definition }: TaskOrigin, tokenizer: Tokenizer): Template[][] {
  if (definition) return ownTemplates(definition, tokenizer)
  const name = taskNames.find((known) => known === task)
  if (name) return tasks[name](tokenizer)
  throw new InputError(`There is no task ${quote(task)}. Choose one of: ${taskNames.join(', ')}.`)
}

function chooseTemplates(groups: Template[][], count: number): Template[] {
  const chosen: Template[] = []
  for (const group of groups) {
    if (chosen.length >= fewestTemplates && (chosen.length + group.length) * rowsPerTemplate > count) break
    chosen.push(...group)
  }
  return chosen
}

/** By its text alone, so that no seed or count can move a prompt to the other half. */
const splitOf = (text: string) => splits[createHash('sha256').update(text).digest()[0]! & 1]

function inSplit({ split, definition }: TaskOrigin, { clean, corrupt }: DrawnRow): boolean {
  if (!split) return true
  // One sva row's corrupt prompt is another's clean one. A user's task may have a single corrupt prompt for all rows.
  return splitOf(clean) === split && (definition !== undefined || splitOf(corrupt!) === split)
}

/** Rows take the templates in turn, and no prompt comes twice: a repeat would narrow intervals for nothing. */
function drawRows(origin: TaskOrigin, templates: Template[]): PromptRow[] {
  const random = new RandomStream(origin.seed, 'task', origin.task, ...(origin.split ? [origin.split] : []))
  const rows = new Map<string, PromptRow>()
  const drawNew = (template: Template) => {
    for (let misses = 0; misses < mostMisses; misses++) {
      const row = template.draw(random)
      if (!rows.has(row.clean) && inSplit(origin, row) && template.fits(row)) return row
    }
    return null
  }
  const waiting = [...templates]
  while (rows.size < origin.count && waiting.length > 0) {
    const template = waiting.shift()!
    const row = drawNew(template)
    if (!row) continue
    rows.set(row.clean, { row: rows.size + 1, ...row, positions: template.positions, template: template.name })
    waiting.push(template)
  }
  if (rows.size > 0) return [...rows.values()]
  throw new Unbuildable('its words gave no row whose prompts differ and are equally long, with answers apart')
}

/** The same origin and tokenizer always give the same rows. */
export function generateTask(origin: TaskOrigin, tokenizer: Tokenizer): PromptSet {
  const { task, definition, split, count } = origin
  const notes = definition ? leftOutNotes(definition, tokenizer) : []
  try {
    const rows = drawRows(origin, chooseTemplates(templateGroups(origin, tokenizer), count))
    if (rows.length < count) notes.push(`Its words gave ${rows.length} different prompts, not the ${count} asked for.`)
    return { name: split ? `${task} (${split})` : task, origin, exact: false, rows, ...(notes.length > 0 && { notes }) }
  } catch (error) {
    if (!(error instanceof Unbuildable)) throw error
    const remedy = definition ? 'Change its words or templates.' : 'Use another task, or prompts of your own.'
    const cause = `The ${task} task cannot be built for this model: ${error.message}.`
    throw new InputError([cause, ...notes, remedy].join(' '))
  }
}
