import type { HandlersOf } from '@shared/window/call'
import type { lensCalls } from '@shared/window/lenses'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

export const lensHandlers = ({ lenses, run }: Workbench, dialogs: Dialogs): HandlersOf<typeof lensCalls> => ({
  lens: ({ held, preview, ...order }) => lenses.read(order, { held, preview }),
  storeLens: async (order) => (await run(order)).id,
  saveProtocol: (order) => lenses.protocols.save(order),
  queueProtocol: (id) => lenses.protocols.queue(id),
  queueComparisonAgain: ({ run, transports }) => lenses.protocols.queueAgain(run, transports),
  importProtocol: () => dialogs.file('Open a protocol', ['json'], (path) => lenses.protocols.import(path)),
  exportProtocol: (id) =>
    dialogs.save('Export the protocol', `protocol-${id.slice(0, 12)}`, 'json', (path) =>
      lenses.protocols.export(id, path),
    ),
})
