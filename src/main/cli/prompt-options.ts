import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { InvalidArgumentError, Option } from 'commander'
import { InputError } from '@shared/failure'
import {
  columnRoles,
  splits,
  taskNames,
  taskOriginSchema,
  type ColumnMapping,
  type PromptSet,
  type Split,
  type TaskOrigin,
} from '@shared/prompts'
import {
  builtInPromptSets,
  readBuiltInPrompts,
  inRowOrder,
  listBadRows,
  readPromptRows,
  withoutBadRows,
  readTaskFile,
  splitPrompts,
} from '../workbench/input-files'
import type { Host } from './host'
import { modelSource } from './model-source'
import { numberOption, type RunOptions } from './options'
import { withProgress } from './progress'
import { printable } from './text/printable'

export interface PromptOptions extends RunOptions {
  prompts?: string
  exact?: boolean
  column?: ColumnMapping
  skipBadRows?: boolean
  bos: boolean
  tasks?: string[]
  count: number
  split?: Split
  seed: number
}

const setNames = builtInPromptSets.map(({ name }) => name)

type Purpose = 'circuit' | 'lens'

function addColumn(text: string, earlier?: ColumnMapping): ColumnMapping {
  const role = columnRoles.find((known) => text.endsWith(`=${known}`))
  if (!role) throw new InvalidArgumentError(`Write HEADER=ROLE, with one of: ${columnRoles.join(', ')}.`)
  return { ...earlier, [text.slice(0, -role.length - 1)]: role }
}

export const promptOptions = () => [
  new Option('--prompts <file|name>', `a JSON, CSV, TSV or xlsx file, or: ${setNames.join(', ')}`).conflicts('count'),
  new Option('--exact', "take the file's spaces exactly as written"),
  new Option('--column <header=role...>', "what the file's columns hold, as in text=clean").argParser(addColumn),
  new Option('--skip-bad-rows', "list the file's bad rows, and go on without them"),
  new Option('--tasks <name|file...>', `generate prompts instead, from task files or: ${taskNames.join(', ')}`),
  numberOption('--count <n>', 'prompts for each task', taskOriginSchema.shape.count.default(100)),
  new Option('--split <half>', 'only the prompts that circuits are found on, or scored on').choices(splits),
]

/** A built-in name means the same in every folder. `./ioi` reaches a file of that name. */
async function findTask(name: string, cwd: string): Promise<Pick<TaskOrigin, 'task' | 'definition'>> {
  if (taskNames.some((known) => known === name)) return { task: name }
  const path = resolve(cwd, name)
  if (!existsSync(path)) {
    throw new InputError(
      `--tasks ${name} is neither a file nor a task. Give a file, or one of: ${taskNames.join(', ')}.`,
    )
  }
  const definition = await readTaskFile(path)
  return { task: definition.name, definition }
}

async function generateSets(names: string[], options: PromptOptions, host: Host): Promise<PromptSet[]> {
  const { count, seed, split } = options
  const model = modelSource(options, host.cwd)
  const sets: PromptSet[] = []
  for (const task of await Promise.all([...new Set(names)].map((name) => findTask(name, host.cwd)))) {
    const origin: TaskOrigin = { kind: 'task', ...task, count, seed, ...(split && { split }) }
    sets.push(await withProgress(host, (work) => host.engine.call('generatePrompts', { model, origin }, work)))
  }
  return sets
}

async function readFile(path: string, options: PromptOptions, host: Host, purpose: Purpose): Promise<PromptSet> {
  const { exact = false, tasks, column: columns, bos } = options
  const { set, faults: unread } = await readPromptRows(path, { exact, task: tasks && 'greater-than', columns })
  if (!options.skipBadRows) {
    if (unread.length === 0) return set
    throw new InputError(`${listBadRows(path, unread)}\nMend the file, or go on without them with --skip-bad-rows.`)
  }

  const review = { model: modelSource(options, host.cwd), bos, prompts: set, paired: purpose === 'circuit' }
  const { faults: found } = await withProgress(host, (work) => host.engine.call('reviewPrompts', review, work))
  const faults = inRowOrder(
    unread,
    found.filter(({ only = purpose }) => only === purpose),
  )
  const usable = withoutBadRows(path, set, faults)
  if (faults.length > 0) host.stderr.write(`${listBadRows(path, faults).split('\n').map(printable).join('\n')}\n`)
  return usable
}

async function readSet(name: string, options: PromptOptions, host: Host, purpose: Purpose): Promise<PromptSet> {
  const { tasks, split, seed } = options
  if (tasks?.some((task) => task !== 'greater-than')) {
    throw new InputError(
      `--prompts cannot be used with --tasks ${tasks.join(' ')}. Give one of them: only greater-than says how to read a file.`,
    )
  }
  const path = resolve(host.cwd, name)
  if (/^[\w-]+$/.test(name) && !existsSync(path) && !setNames.includes(name)) {
    throw new InputError(
      `--prompts ${name} is neither a file nor a built-in set. Give a file, or one of: ${setNames.join(', ')}.`,
    )
  }
  const set =
    setNames.includes(name) && !statSync(path, { throwIfNoEntry: false })?.isFile()
      ? readBuiltInPrompts(name)
      : await readFile(path, options, host, purpose)
  return split ? splitPrompts(set, seed)[split] : set
}

/** The file's prompts, or a set for each task. `purpose` says which of a row's faults make it a bad one. */
export async function promptSets(
  options: PromptOptions,
  host: Host,
  purpose: Purpose = 'circuit',
): Promise<PromptSet[]> {
  const { prompts, tasks } = options
  if (prompts === undefined && !tasks) {
    throw new InputError('There are no prompts to run. Give --prompts FILE, or --tasks ioi.')
  }
  const sets =
    prompts === undefined ? await generateSets(tasks!, options, host) : [await readSet(prompts, options, host, purpose)]
  for (const { name, notes = [] } of sets)
    for (const note of notes) host.stderr.write(`${printable(`${name}: ${note}`)}\n`)
  return sets
}
