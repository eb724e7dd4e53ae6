import type { Tensor } from '../../tensor/tensor'
import type { Context } from '../model'
import { Batch } from './batch'
import type { Edit, Sites } from './block'
import { pass } from './pass'
import { embed } from './vocabulary'

/** A finished run of whole sequences, from which other runs can start or borrow. */
export interface Trace<Site extends keyof Sites> {
  /** The row at which each sequence starts. */
  starts: number[]
  layers: Pick<Sites, Site>[]
  /** The stream leaving the last block, at each sequence's last position. */
  final: Tensor
}

export async function trace<Site extends keyof Sites>(
  context: Context,
  sequences: readonly (readonly number[])[],
  sites: readonly Site[],
  edit?: Edit,
): Promise<Trace<Site>> {
  const { model, runner } = context
  const batch = Batch.whole(model.architecture, sequences)
  const { width, attention } = model.architecture
  const bytes = 4 * width * attention.length * sites.length * batch.all.rows.length
  runner.require(bytes, `Caching ${batch.all.rows.length} tokens`, 'Use shorter prompts, or a smaller model.')

  const keep = (values: Sites) => sites.map((site) => values[site])
  const { output, kept } = await pass(context, batch, embed(model, sequences), { edit, keep })
  const [final] = await runner.compute([batch.last.select(output)])
  runner.release([output])
  const named = (values: Tensor[]) => Object.fromEntries(sites.map((site, index) => [site, values[index]]))
  return {
    starts: batch.all.rows.flatMap(({ position }, row) => (position === 0 ? [row] : [])),
    layers: kept.map(named) as Pick<Sites, Site>[],
    final,
  }
}
