import { shallowRef } from 'vue'
import { signed, type Circuit, type HelpfulSign, type OpenedCircuit } from '@shared/circuits'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'

/** Opens a circuit file into the project. One with scores waits in `unsigned` until the user gives their sign. */
export function useCircuitImport(onAdded: (id: string, circuit: Circuit) => void) {
  const session = useSession()
  const unsigned = shallowRef<OpenedCircuit | null>(null)

  async function keep(opened: OpenedCircuit, helpful?: HelpfulSign) {
    const circuit = signed(opened, helpful)
    onAdded(await call('keepCircuit', circuit), circuit)
    unsigned.value = null
  }
  const open = () =>
    session.attempt(async () => {
      const opened = await call('openCircuit')
      if (opened?.unsigned) unsigned.value = opened
      else if (opened) await keep(opened)
    })
  const answer = (helpful?: HelpfulSign) => session.attempt(() => keep(unsigned.value!, helpful))
  return { unsigned, open, answer }
}
