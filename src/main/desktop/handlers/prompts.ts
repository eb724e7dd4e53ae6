import { promptFileExtensions } from '@shared/prompts'
import type { HandlersOf } from '@shared/window/call'
import type { promptCalls } from '@shared/window/prompts'
import { builtInPromptSets, readTaskFile } from '../../workbench/input-files'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

export const promptHandlers = ({ prompts }: Workbench, dialogs: Dialogs): HandlersOf<typeof promptCalls> => ({
  importPrompts: (options) =>
    dialogs.file('Import prompts', promptFileExtensions, (path) => prompts.import(path, options)),
  generatePrompts: (origin) => prompts.generate(origin),
  addBuiltInPrompts: (name) => prompts.addBuiltIn(name),
  listBuiltInPrompts: () => builtInPromptSets.map(({ name }) => name),
  openTask: () => dialogs.file('Open a task', ['json'], readTaskFile),
  inspectPrompts: ({ id, start, count }) => prompts.inspect(id, start, count),
})
