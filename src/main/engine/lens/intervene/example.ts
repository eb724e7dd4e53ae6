// One prompt through every lane, before the edit and after it.
import type { InterventionExample, LensLane } from '@shared/results'
import type { Context } from '../../model/model'
import { concat } from '../../tensor/tensor'
import { fittedLanes, logitLane, readStates, withCells, type Reading } from '../grid/lanes'
import { directionsOf, randomDirections } from './directions'
import { Editor, type Trial } from './editor'
import type { Plan } from './outcomes'
import type { Subject } from './subjects'

/** Of the edited positions, besides the last of the prompt. */
const mostPositionsShown = 3

export async function exampleOf(
  context: Context,
  subject: Subject,
  plan: Plan,
  reading: Reading,
): Promise<InterventionExample> {
  const { model } = context
  const lanes = [logitLane(model), ...fittedLanes(plan.transports)]
  const editor = await Editor.prepare(context, [subject], plan.layers)
  const trials = (await directionsOf(context, [subject], plan.layers, plan.transports)).map((direction): Trial => ({
    subject: 0,
    direction: (layer) => direction(0, layer),
    sizes: [],
  }))
  const conditions = [await editor.states(null)]
  for (const trial of trials) conditions.push(await editor.states(trial, plan))
  const [random] = await randomDirections(context, [subject], plan.seed, 0)
  conditions.push(await editor.states({ ...(trials[1] ?? trials[0]!), direction: () => random! }))

  const readouts: InterventionExample['readouts'] = []
  for (const position of new Set([...subject.edited.slice(-mostPositionsShown), subject.clean.length - 1])) {
    const statesAt = (_: string, layer: number) =>
      concat(
        -2,
        conditions.map((states) => states(layer, position)),
      )
    const read: LensLane[] = []
    for (const lane of lanes) read.push(withCells(lane, await readStates(context, lane, statesAt, reading)))
    readouts.push({ position, lanes: read })
  }
  return {
    row: subject.row,
    tokens: subject.clean.map((id) => model.tokenizer.token(id)),
    edited: subject.edited,
    conditions: ['before', ...lanes.map(({ name }) => name), 'random'],
    readouts,
  }
}
