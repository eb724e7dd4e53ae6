// Training's checkpoint. Its tensors are not named as a transport's are, so it cannot pass for a finished lens.
import { existsSync } from 'node:fs'
import { z } from 'zod'
import type { CurvePoint } from '@shared/transports'
import { openSafetensors, readFloats, writeSafetensors } from '../../model/safetensors'
import type { Runner } from '../../tensor/runner'
import { range, sizeOf } from '../../tensor/shape'
import { constant, type Tensor } from '../../tensor/tensor'
import { refuseCheckpoint } from '../fit/checkpoint'
import { curveSchema } from '../metadata'
import type { Values } from '../stored'
import { translatorShapes, type Translator } from './translator'

export interface TrainingState {
  step: number
  curve: CurvePoint[]
  translators: Translator[]
}

const placeSchema = z.object({ step: z.int(), curve: curveSchema })
const nameOf = (layer: number, part: number) => `training.${layer}.${part}`

/** The state that was saved there, or else the logit lens at step 0. */
export async function loadState(path: string, layers: number, width: number): Promise<TrainingState> {
  const load = async () => {
    const saved = existsSync(path) ? await openSafetensors(path) : null
    const translators: Translator[] = []
    for (const layer of range(0, layers)) {
      const parts = translatorShapes(width).map(async (shape, part): Promise<Tensor> => {
        const data = saved ? await readFloats(saved.tensors.get(nameOf(layer, part))!) : new Float32Array(sizeOf(shape))
        return constant(data, shape)
      })
      translators.push((await Promise.all(parts)) as [...Translator])
    }
    return { ...(saved ? placeSchema.parse(JSON.parse(saved.metadata.place!)) : { step: 0, curve: [] }), translators }
  }
  return load().catch(refuseCheckpoint(path))
}

export async function saveState(path: string, { translators, ...place }: TrainingState, runner: Runner): Promise<void> {
  const tensors: Record<string, Values> = {}
  for (const [layer, translator] of translators.entries()) {
    const values = await runner.read(translator)
    values.forEach((data, part) => (tensors[nameOf(layer, part)] = { shape: translator[part]!.shape, data }))
  }
  await writeSafetensors(path, tensors, { place: JSON.stringify(place) })
}
