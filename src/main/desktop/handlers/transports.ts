import type { HandlersOf } from '@shared/window/call'
import type { transportCalls } from '@shared/window/transports'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

export function transportHandlers(workbench: Workbench, dialogs: Dialogs): HandlersOf<typeof transportCalls> {
  const { transports, queue } = workbench
  return {
    queueFitOnFile: (order) => dialogs.file('Choose a corpus', ['jsonl', 'txt'], (path) => queue(order, path)),
    addTransport: () => dialogs.file('Open a transport', ['safetensors', 'pt'], (path) => transports.add(path)),
    queueTransportDownload: (address) => transports.queueDownload(address),
    exportTransport({ id, type }) {
      const write = (out: string) => transports.export(id, out, type).then(() => out)
      const isTuned = workbench.state().project?.transports.find((own) => own.id === id)?.kind === 'tuned'
      return isTuned
        ? dialogs.newFolder('Choose a folder for the tuned lens', write)
        : dialogs.save('Export for jacobian-lens', 'jacobian-lens', 'pt', write)
    },
    measureTransport: (id) => transports.measure(id),
    compareTransports: ({ id, other }) => transports.compare(id, other),
    singularValues: ({ id, layer }) => transports.singularValues(id, layer),
  }
}
