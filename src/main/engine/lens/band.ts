import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import { range } from '../tensor/shape'
import type { Transport } from '../transport/transport'

/** The layers asked for, or all that the logit lane and every transport have. */
export function bandOf(
  asked: readonly [number, number] | null,
  model: ModelInfo,
  transports: readonly Transport[],
): number[] {
  const shared = range(0, model.layers).filter((layer) => transports.every(({ maps }) => maps.has(layer)))
  if (shared.length === 0) throw new InputError('These transports have no layer in common. Use them one at a time.')
  if (!asked) return shared
  const band = shared.filter((layer) => layer >= asked[0] && layer <= asked[1])
  if (band.length > 0 && band.length === asked[1] - asked[0] + 1) return band
  throw new InputError(`Not every lane has layers ${asked.join('–')}. Choose a range within ${shared.join(', ')}.`)
}
