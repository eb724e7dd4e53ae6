import type { RequestOf } from '@shared/requests'
import type { ResultOf } from '@shared/results'
import { lensOrderSchema, type LensOrder } from '@shared/window/lenses'
import type { Bench } from '../bench'
import { requestFor } from '../orders'
import { LatestOnly } from './latest-only'

/** What the lens views do beside queueing runs. */
export class LensActions {
  private readonly live = new LatestOnly()

  constructor(private readonly bench: Bench) {}

  /** A lens that is not stored and does not wait for jobs. One that a newer one overtakes ends as cancelled. */
  read(order: LensOrder): Promise<ResultOf<'lens'>> {
    const { engine, project } = this.bench
    return this.live.run(async () => {
      const result = await engine.call('lens', (await requestFor(project, order)) as RequestOf<'lens'>)
      if (project === this.bench.opened) project.store.settings.set('lens', lensOrderSchema.parse(order))
      return result
    })
  }
}
