import type { HandlersOf } from '@shared/window/call'
import type { circuitCalls } from '@shared/window/circuits'
import { readCircuitFile } from '../../workbench/input-files'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'
import { fileName } from '../file-name'

export const circuitHandlers = ({ circuits }: Workbench, dialogs: Dialogs): HandlersOf<typeof circuitCalls> => ({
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
