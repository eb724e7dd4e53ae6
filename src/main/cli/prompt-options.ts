import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { Option } from 'commander'
import { InputError } from '@shared/failure'
import { splits, taskNames, taskOriginSchema, type PromptSet, type Split, type TaskOrigin } from '@shared/prompts'
import {
  builtInPromptSets,
  readBuiltInPrompts,
  readPromptFile,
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
  tasks?: string[]
  count: number
  split?: Split
  seed: number
}

const setNames = builtInPromptSets.map(({ name }) => name)

export const promptOptions = () => [
  new Option('--prompts <file|name>', `a JSON, CSV, TSV or xlsx file, or: ${setNames.join(', ')}`).conflicts('count'),
  new Option('--exact', "take the file's spaces exactly as written"),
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

async function readSet(name: string, options: PromptOptions, cwd: string): Promise<PromptSet> {
  const { exact = false, tasks, split, seed } = options
  if (tasks?.some((task) => task !== 'greater-than')) {
    throw new InputError(
      `--prompts cannot be used with --tasks ${tasks.join(' ')}. Give one of them: only greater-than says how to read a file.`,
    )
  }
  const path = resolve(cwd, name)
  if (/^[\w-]+$/.test(name) && !existsSync(path) && !setNames.includes(name)) {
    throw new InputError(
      `--prompts ${name} is neither a file nor a built-in set. Give a file, or one of: ${setNames.join(', ')}.`,
    )
  }
  const set =
    setNames.includes(name) && !statSync(path, { throwIfNoEntry: false })?.isFile()
      ? readBuiltInPrompts(name)
      : await readPromptFile(path, { exact, task: tasks && 'greater-than' })
  return split ? splitPrompts(set, seed)[split] : set
}

/** The file's prompts, or a set for each task. */
export async function promptSets(options: PromptOptions, host: Host): Promise<PromptSet[]> {
  const { prompts, tasks } = options
  if (prompts === undefined && !tasks) {
    throw new InputError('There are no prompts to run. Give --prompts FILE, or --tasks ioi.')
  }
  const sets =
    prompts === undefined ? await generateSets(tasks!, options, host) : [await readSet(prompts, options, host.cwd)]
  for (const { name, notes = [] } of sets)
    for (const note of notes) host.stderr.write(`${printable(`${name}: ${note}`)}\n`)
  return sets
}
