import type { Flag } from '@shared/results'
import type { TransportInfo } from '@shared/transports'
import type { Tensor } from '../tensor/tensor'

/** One layer's `h ↦ matrix · h + bias`. A tuned lens's matrix has the identity added. */
export interface LayerMap {
  /** `[out, in]` */
  matrix: Tensor
  bias?: Tensor
}

export interface Transport {
  info: TransportInfo
  maps: Map<number, LayerMap>
}

/** Takes rows of the stream leaving a block to the vectors that the final norm and the head read. */
export type Carry = (layer: number, states: Tensor) => Tensor

export const carryUnchanged: Carry = (_, states) => states

export const applyMatrix = (states: Tensor, matrix: Tensor): Tensor => states.linear(matrix, { transposed: true })

export function carryBy({ maps }: Transport): Carry {
  return (layer, states) => states.linear(maps.get(layer)!.matrix, { transposed: true, bias: maps.get(layer)!.bias })
}

/** `jacobian`, `jacobian-2`, `tuned`, and for their draws `random-j`, `random-j-2`, `random-j-3`. */
export function laneNames(transports: readonly Transport[]): { fitted: string; random: string }[] {
  const numbered = (name: string, earlier: number) => (earlier === 0 ? name : `${name}-${earlier + 1}`)
  return transports.map(({ info: { kind } }, index) => ({
    fitted: numbered(kind, transports.slice(0, index).filter(({ info }) => info.kind === kind).length),
    random: numbered('random-j', index),
  }))
}

export const sequenceCount = (count: number): string => (count === 1 ? 'one sequence' : `${count} sequences`)

/** What a reader must know about a transport, and about reading it at these positions. */
export function transportFlags(
  name: string,
  { fit, model, origin, preliminary }: TransportInfo,
  positions: readonly number[],
): Flag[] {
  const flags: Flag[] = []
  const flag = (code: string, rest: string) => flags.push({ code, message: `The ${name} transport ${rest}` })
  if (!model) {
    const claim = origin?.model
      ? `names ${origin.model} as its model, which cannot be checked`
      : 'does not name its model'
    flag('unverified', `${claim}. Its shapes fit, and no more is known.`)
  }
  if (fit?.shard && fit.shard.count > 1)
    flag('shard', `is only shard ${fit.shard.index} of ${fit.shard.count}. Merge the shards to get the whole fit.`)
  if (preliminary)
    flag('preliminary', `is preliminary: it was fitted on only ${sequenceCount((fit ?? origin)!.sequences!)}.`)
  if (!fit) return flags

  const failed =
    fit.training?.layers.filter(({ logitKl, tunedKl }) => tunedKl >= logitKl).map(({ layer }) => layer) ?? []
  if (failed.length > 0) {
    flag(
      'no-better',
      `has no lower held-out KL than the logit lens at ${failed.length === 1 ? 'layer' : 'layers'} ${failed.join(', ')}. ` +
        'Train it on more sequences, or at a lower learning rate.',
    )
  }
  const [first, last] = [fit.skipFirst, fit.tokens - 2]
  const outside = positions.filter((position) => position < first || position > last).length
  if (outside > 0) {
    flag(
      'skipped-position',
      `was fitted on positions ${first}–${last}; ${outside} of the ${positions.length} read here lie outside them.`,
    )
  }
  return flags
}
