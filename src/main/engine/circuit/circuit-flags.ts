// What a reader must know before trusting a circuit's score.
import { componentName, parseNode, type Ablation, type Circuit } from '@shared/circuits'
import type { ModelInfo } from '@shared/models'
import type { Flag } from '@shared/results'
import { meanGroups } from './ablation'
import { foundOnCount } from './entrants'
import type { Pair } from './pairs'

const fewestRowsForMean = 10

function smallGroups(pairs: readonly Pair[]): Flag[] {
  const small = meanGroups(pairs)
    .filter(({ length }) => length < fewestRowsForMean)
    .flat().length
  const message = `${small} of ${pairs.length} prompts are in a group of fewer than ten with the same template and length, so their mean is close to a single corrupt run.`
  return small > 0 ? [{ code: 'small-mean-groups', message }] : []
}

function keptTooEarly({ name, nodes }: Circuit, pairs: readonly Pair[]): Flag[] {
  const early = [...Map.groupBy(nodes.map(parseNode), componentName)].filter(([, own]) =>
    pairs.some((pair) => own.every(({ label }) => label !== null && pair.positions[label]! < pair.firstDifference)),
  )
  const message = `"${name}" keeps ${early.map(([component]) => component).join(', ')} only before the clean and corrupt prompts first differ. Resampling changes nothing there, so it does not test them.`
  return early.length > 0 ? [{ code: 'kept-before-difference', message }] : []
}

function foundElsewhere({ name, model }: Circuit, { source }: ModelInfo): Flag[] {
  const message = `"${name}" was found in ${model}. In any other model its heads mean nothing special.`
  return model !== undefined && model !== source.split('@')[0] ? [{ code: 'other-model', message }] : []
}

function inSample(circuit: Circuit, pairs: readonly Pair[]): Flag[] {
  const count = foundOnCount(circuit, pairs)
  const message = `"${circuit.name}" was found on ${count} of these ${pairs.length} prompts, so its score is in-sample, and may flatter it.`
  return count > 0 ? [{ code: 'in-sample', message }] : []
}

export function circuitFlags(
  circuits: readonly Circuit[],
  model: ModelInfo,
  pairs: readonly Pair[],
  ablation: Ablation,
) {
  return [
    ...(ablation === 'mean' ? smallGroups(pairs) : []),
    ...circuits.flatMap((circuit) => [
      ...(ablation === 'resample' ? keptTooEarly(circuit, pairs) : []),
      ...foundElsewhere(circuit, model),
      ...inSample(circuit, pairs),
    ]),
  ]
}
