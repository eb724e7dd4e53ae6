import type { HandlersOf } from '@shared/window/call'
import type { lensCalls } from '@shared/window/lenses'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

export const lensHandlers = ({ lenses, run, queue }: Workbench, dialogs: Dialogs): HandlersOf<typeof lensCalls> => ({
  lens: (order) => lenses.read(order),
  storeLens: async (order) => (await run(order)).id,
  queueFitOnFile: (order) => dialogs.file('Choose a corpus', ['jsonl', 'txt'], (path) => queue(order, path)),
  addTransport: () => dialogs.file('Open a transport', ['safetensors'], (path) => lenses.addTransport(path)),
})
