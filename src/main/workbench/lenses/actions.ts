import type { RequestOf } from '@shared/requests'
import type { ResultOf } from '@shared/results'
import { lensOrderSchema, type LensOrder } from '@shared/window/lenses'
import type { Bench } from '../bench'
import { requestFor } from '../orders'
import { LatestOnly } from './latest-only'
import { ProtocolActions } from './protocol-actions'

/** What the lens views do beside queueing runs. */
export class LensActions {
  private readonly live = new LatestOnly()
  readonly protocols

  constructor(private readonly bench: Bench) {
    this.protocols = new ProtocolActions(bench)
  }

  /**
   * A lens that is not stored and does not wait for jobs. One that a newer one overtakes ends as cancelled.
   * `held` are the tokens whose cells the caller already has.
   */
  read(order: LensOrder, { held, preview }: { held?: number[]; preview?: boolean } = {}): Promise<ResultOf<'lens'>> {
    const { engine, project } = this.bench
    const { store } = project
    return this.live.run(async () => {
      const result = await engine.call('lens', { ...((await requestFor(project, order)) as RequestOf<'lens'>), held })
      if (project !== this.bench.opened) return result
      store.write(() => {
        if (!preview) store.settings.set('lens', lensOrderSchema.parse(order))
        store.seenPrompts.add(result.model.fingerprint, [order.prompt])
      })
      return result
    })
  }
}
