import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { Option } from 'commander'
import { InputError } from '@shared/failure'
import { splits, taskNames, taskOriginSchema, type PromptSet, type Split, type TaskOrigin } from '@shared/prompts'
import { readPromptFile, readTaskFile, splitPrompts } from '../workbench/input-files'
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

export const promptOptions = () => [
  new Option('--prompts <file>', 'a prompt file').conflicts(['tasks', 'count']),
  new Option('--exact', "take the file's spaces exactly as written").conflicts('tasks'),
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

async function readSet(name: string, { exact = false, split, seed }: PromptOptions, cwd: string): Promise<PromptSet> {
  const set = await readPromptFile(resolve(cwd, name), { exact })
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
