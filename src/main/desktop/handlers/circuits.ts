import { promptFileExtensions } from '@shared/prompts'
import type { HandlersOf } from '@shared/window/call'
import type { circuitCalls } from '@shared/window/circuits'
import { builtInPromptSets, readCircuitFile, readTaskFile } from '../../workbench/input-files'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

const fileName = (name: string) => name.replace(/[^\p{L}\p{N}_-]+/gu, '-')

export const circuitHandlers = (
  { prompts, circuits }: Workbench,
  dialogs: Dialogs,
): HandlersOf<typeof circuitCalls> => ({
  importPrompts: (options) =>
    dialogs.file('Import prompts', promptFileExtensions, (path) => prompts.import(path, options)),
  generatePrompts: (origin) => prompts.generate(origin),
  addBuiltInPrompts: (name) => prompts.addBuiltIn(name),
  listBuiltInPrompts: () => builtInPromptSets.map(({ name }) => name),
  openTask: () => dialogs.file('Open a task', ['json'], readTaskFile),
  inspectPrompts: ({ id, start, count }) => prompts.inspect(id, start, count),
  checkTask: (order) => circuits.glance(order),
  previewCircuit: (order) => circuits.glance(order),
  readAttention: (head) => circuits.attention(head),
  compareCircuits: ({ run, names }) => circuits.compare(run, names),
  openCircuit: () => dialogs.file('Open a circuit', ['json'], readCircuitFile),
  keepCircuit: (circuit) => circuits.keep(circuit),
  removeCircuit: (id) => void circuits.remove(id),
  exportCircuit: ({ circuit, format, run }) =>
    dialogs.save('Save the circuit', fileName(circuit.name), 'json', (path) =>
      circuits.save(circuit, path, format, run),
    ),
})
