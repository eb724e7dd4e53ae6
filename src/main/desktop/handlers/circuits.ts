import type { HandlersOf } from '@shared/window/call'
import type { circuitCalls } from '@shared/window/circuits'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

export const circuitHandlers = (
  { prompts, circuits }: Workbench,
  dialogs: Dialogs,
): HandlersOf<typeof circuitCalls> => ({
  importPrompts: (options) =>
    dialogs.file('Import prompts', ['jsonl', 'json'], (path) => prompts.import(path, options)),
  generatePrompts: (origin) => prompts.generate(origin),
  inspectPrompts: ({ id, start, count }) => prompts.inspect(id, start, count),
  addCircuit: () => dialogs.file('Add a circuit', ['json'], (path) => circuits.add(path)),
})
