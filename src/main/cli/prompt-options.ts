import { resolve } from 'node:path'
import { Option } from 'commander'
import { InputError } from '@shared/failure'
import { taskNames, taskOriginSchema, type PromptSet, type TaskName } from '@shared/prompts'
import { readPromptFile } from '../workbench/input-files'
import type { Host } from './host'
import { modelSource } from './model-source'
import { numberOption, type RunOptions } from './options'
import { withProgress } from './progress'

export interface PromptOptions extends RunOptions {
  prompts?: string
  exact?: boolean
  tasks?: TaskName[]
  count: number
  seed: number
}

export const promptOptions = () => [
  new Option('--prompts <file>', 'a prompt file').conflicts(['tasks', 'count']),
  new Option('--exact', "take the file's spaces exactly as written").conflicts('tasks'),
  new Option('--tasks <name...>', 'generate these tasks instead').choices(taskNames),
  numberOption('--count <n>', 'prompts for each task', taskOriginSchema.shape.count.default(100)),
]

/** The file's prompts, or a set for each task. */
export async function promptSets(options: PromptOptions, host: Host): Promise<PromptSet[]> {
  const { prompts, exact = false, tasks, count, seed } = options
  if (prompts !== undefined) return [await readPromptFile(resolve(host.cwd, prompts), { exact })]
  if (!tasks) throw new InputError('There are no prompts to run. Give --prompts FILE, or --tasks ioi.')
  const model = modelSource(options, host.cwd)
  const sets: PromptSet[] = []
  for (const task of new Set(tasks)) {
    const origin = { kind: 'task', task, count, seed } as const
    sets.push(await withProgress(host, (work) => host.engine.call('generatePrompts', { model, origin }, work)))
  }
  return sets
}
