// The output of each prompt under each lane's edit, at each strength.
import type { LensCell } from '@shared/results'
import type { Context } from '../../model/model'
import { range } from '../../tensor/shape'
import { concat, type Tensor } from '../../tensor/tensor'
import type { Transport } from '../../transport/transport'
import { readCells, type Wanted } from '../cells'
import { directionsOf, randomDirections } from './directions'
import { Editor, type Dose, type Trial } from './editor'
import type { Subject } from './subjects'

export interface Plan extends Dose {
  layers: number[]
  transports: Transport[]
  strengths: number[]
  draws: number
  seed: number
}

/** One prompt's output: unedited, after a lane's edit, and after each random one of the same size. */
export interface Outcome {
  before: LensCell
  lane: LensCell
  draws: LensCell[]
  /** The sum of the edits' sizes along the lane's direction. */
  push: number
}

/** `[lane][strength][subject]` */
export async function outcomesOf(context: Context, subjects: Subject[], plan: Plan, wanted: Wanted, step: () => void) {
  const { runner, model } = context
  const editor = await Editor.prepare(context, subjects, plan.layers)
  const random: Float32Array[][] = []
  for (const draw of range(0, plan.draws)) random.push(await randomDirections(context, subjects, plan.seed, draw))
  const read = async (edited: Tensor[]) => {
    const members = [...edited, editor.unedited.final].map((rows) =>
      rows.reshape(subjects.length, -1, model.info.width),
    )
    return readCells(context, (await runner.compute([concat(-2, members)]))[0], wanted)
  }
  const before = (await read([])).flat()

  const found: Outcome[][][] = []
  for (const direction of await directionsOf(context, subjects, plan.layers, plan.transports)) {
    const curve: Outcome[][] = []
    for (const strength of plan.strengths) {
      step()
      const own = subjects.map((_, subject): Trial => ({
        subject,
        direction: (layer) => direction(subject, layer),
        sizes: [],
      }))
      // They share the lane's `sizes`, which its own run fills in first.
      const drawn = own.flatMap((trial) =>
        random.map((directions) => ({ ...trial, direction: () => directions[trial.subject]! })),
      )
      const cells: LensCell[][] =
        strength === 0
          ? before.map((cell) => Array(plan.draws + 2).fill(cell))
          : await runner.scoped(async () =>
              read([await editor.finals(own, { ...plan, strength }), await editor.finals(drawn)]),
            )
      curve.push(
        cells.map((group, subject) => ({
          before: before[subject]!,
          lane: group[0]!,
          push: own[subject]!.sizes.flat().reduce((sum, size) => sum + size, 0),
          draws: group.slice(1, -1),
        })),
      )
    }
    found.push(curve)
  }
  return found
}
