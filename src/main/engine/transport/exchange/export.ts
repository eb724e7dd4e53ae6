import { InputError } from '@shared/failure'
import type { ExportType, TransportOrigin } from '@shared/transports'
import { readStored } from '../stored'
import { writeJacobianLens } from './jacobian-lens'
import { writeTunedLens } from './tuned-lens'

/** A Jacobian becomes a jacobian-lens file, and a tuned lens a tuned-lens folder. */
export async function exportTransport(path: string, out: string, type: ExportType): Promise<TransportOrigin['format']> {
  if (out === path) throw new InputError(`The export would replace the transport, ${out}. Give another name.`)
  const stored = await readStored(path)
  const shard = stored.info.fit?.shard
  if (shard && shard.count > 1) {
    throw new InputError(
      `${path} is only shard ${shard.index} of ${shard.count}, which the export could not say. Merge the shards first.`,
    )
  }
  const isTuned = stored.kind === 'tuned'
  await (isTuned ? writeTunedLens : writeJacobianLens)(out, stored, type)
  return isTuned ? 'tuned-lens' : 'jacobian-lens'
}
