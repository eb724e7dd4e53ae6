import type { HandlersOf } from '@shared/window/call'
import type { lensCalls } from '@shared/window/lenses'
import type { Workbench } from '../../workbench/workbench'

export const lensHandlers = ({ lenses, run }: Workbench): HandlersOf<typeof lensCalls> => ({
  lens: (order) => lenses.read(order),
  storeLens: async (order) => (await run(order)).id,
})
