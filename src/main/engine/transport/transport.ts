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

/** What a reader must know about a transport, and about reading it at these positions. */
export function transportFlags(
  name: string,
  { fit, model, preliminary }: TransportInfo,
  positions: readonly number[],
): Flag[] {
  const flags: Flag[] = []
  if (!model) {
    flags.push({
      code: 'unverified',
      message: `The ${name} transport does not name its model. Its shapes fit, and no more is known.`,
    })
  }
  if (!fit) return flags
  if (preliminary) {
    const sequences = fit.sequences === 1 ? 'one sequence' : `${fit.sequences} sequences`
    flags.push({
      code: 'preliminary',
      message: `The ${name} transport is preliminary: it was fitted on only ${sequences}.`,
    })
  }
  const [first, last] = [fit.skipFirst, fit.tokens - 2]
  const outside = positions.filter((position) => position < first || position > last).length
  if (outside > 0) {
    const message = `The ${name} transport was fitted on positions ${first}–${last}; ${outside} of the ${positions.length} read here lie outside them.`
    flags.push({ code: 'skipped-position', message })
  }
  return flags
}
