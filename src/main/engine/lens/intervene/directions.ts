// A token's direction in a lane is  v = Mᵀ u,  for the lane's map M and  u = the final norm's gain ⊙ the token's row of W_U.
// So v · h is the part of the token's score that depends on the state, times the norm's divisor.
import { InputError } from '@shared/failure'
import { RandomStream } from '../../../random/stream'
import { rowsOf } from '../../model/forward/vocabulary'
import type { Context, Model } from '../../model/model'
import { constant, type Tensor } from '../../tensor/tensor'
import type { Transport } from '../../transport/transport'
import type { Subject } from './subjects'

export const lengthOf = (rows: Tensor): Tensor => rows.mul(rows).reduce('sum').apply('sqrt')
const unit = (rows: Tensor) => rows.div(lengthOf(rows))

/** A layer norm first takes a state's mean away, so that part of a direction is never read. */
const visible = ({ architecture }: Model, rows: Tensor) =>
  architecture.norm.kind === 'layer' ? rows.sub(rows.reduce('mean')) : rows

async function eachRow({ runner }: Context, rows: Tensor): Promise<Float32Array[]> {
  const [[data], width] = [await runner.read([rows]), rows.extent(-1)]
  if (!data.every(Number.isFinite)) {
    throw new InputError(
      'A token has no direction in one lane: its map takes it to zero. Choose other tokens or layers.',
    )
  }
  return Array.from({ length: rows.extent(0) }, (_, row) => data.subarray(row * width, (row + 1) * width))
}

/**
 * For each subject, the unit vector that its edit moves along. Reflecting a state along the difference of two unit
 * directions exchanges its parts along them.
 * @param matrix the lane's map at one layer, `[out, in]`. The logit lane has none.
 */
function laneDirections(context: Context, subjects: readonly Subject[], matrix?: Tensor) {
  const { model } = context
  const directionOf = (ids: number[]) => {
    const read = visible(model, rowsOf(model.weights.head, ids).mul(model.weights.finalNorm.gain))
    return unit(matrix ? read.linear(matrix) : read)
  }
  const own = directionOf(subjects.map(({ token }) => token))
  const others = subjects.flatMap(({ swapWith }) => swapWith ?? [])
  return eachRow(context, others.length > 0 ? unit(own.sub(directionOf(others))) : own)
}

/** For each lane, the logit lane first: each subject's direction at an edited layer. */
export async function directionsOf(
  context: Context,
  subjects: readonly Subject[],
  layers: readonly number[],
  transports: readonly Transport[],
) {
  const plain = await laneDirections(context, subjects)
  const found: ((subject: number, layer: number) => Float32Array)[] = [(subject) => plain[subject]!]
  for (const { maps } of transports) {
    const byLayer: Float32Array[][] = []
    for (const layer of layers) byLayer[layer] = await laneDirections(context, subjects, maps.get(layer)!.matrix)
    found.push((subject, layer) => byLayer[layer]![subject]!)
  }
  return found
}

/** A draw stands in for a token at every layer, so that its edits pile up as the logit lane's do. */
export function randomDirections(context: Context, subjects: readonly Subject[], seed: number, draw: number) {
  const { width } = context.model.info
  const data = new Float32Array(subjects.length * width)
  subjects.forEach(({ token }, row) =>
    new RandomStream(seed, 'direction', draw, token).fillNormal(data.subarray(row * width, (row + 1) * width)),
  )
  return eachRow(context, unit(visible(context.model, constant(data, [subjects.length, width]))))
}
