// What the edits did to the output, summed up over the prompts.
import { mainMeasure } from '@shared/requests'
import type { Effect, InterveneResult, LensCell } from '@shared/results'
import { mean, meanSeries } from '../../stats/mean'
import type { Resampler } from '../../stats/resampler'
import { signed, withInterval } from '../wording'
import type { Outcome } from './outcomes'

/** Measure 0 is the KL. The others are the tracked tokens' changes in log-probability. */
function measured(cell: LensCell, before: LensCell, measure: number): number {
  // By scores, since a strong edit takes probabilities below what a number can hold.
  const logProb = ({ tracked, top: [best] }: LensCell) =>
    tracked[measure - 1]!.score - best!.score + Math.log(best!.prob)
  return measure === 0 ? cell.kl : logProb(cell) - logProb(before)
}

/** @param logit the logit lane's outcomes, unless these are those */
export function effectOf(outcomes: Outcome[], logit: Outcome[] | null, measure: number, resampler: Resampler): Effect {
  const valuesOf = (own: Outcome[]) => own.map(({ lane, before }) => measured(lane, before, measure))
  const lane = valuesOf(outcomes)
  const draws = outcomes[0]!.draws.map((_, draw) =>
    outcomes.map((own) => measured(own.draws[draw]!, own.before, measure)),
  )
  const random = meanSeries(draws)
  const beyond = (baseline: number[]) => resampler.mean(lane.map((value, prompt) => value - baseline[prompt]!))
  return {
    lane: resampler.mean(lane),
    random: resampler.mean(random),
    draws: draws.map(mean),
    beyondRandom: beyond(random),
    beyondLogit: logit && beyond(valuesOf(logit)),
  }
}

const verbs = { add: 'Adding', remove: 'Removing', swap: 'Swapping' }

export function sentenceOf({
  operation,
  lanes,
  layers,
  strength,
  strengths,
  measures,
  rows,
}: Omit<InterveneResult, 'sentence'>): string {
  const measure = mainMeasure(operation)
  const [logit, fitted] = lanes.map(({ curve }) => curve[strengths.indexOf(strength)]!.effects[measure]!)
  const { lane, random } = fitted ?? logit!
  const band = layers.length > 1 ? `layers ${layers[0]}–${layers.at(-1)}` : `layer ${layers[0]}`
  const reach = rows.length > 1 ? `these ${rows.length} prompts` : 'this one prompt'
  return (
    `${verbs[operation]} the ${lanes[fitted ? 1 : 0]!.name} lane's ${operation === 'swap' ? 'directions' : 'direction'} at ${band}, with strength ` +
    `${strength}, changes ${measures[measure]!.label} by ${withInterval(lane, 'nats')}, against ` +
    `${fitted ? `${signed(logit!.lane.value)} for the logit lens's and ` : ''}${signed(random.value)} for random ` +
    `directions of the same norm; this shows what the edit does on ${reach}, not that the model uses that direction unedited.`
  )
}
