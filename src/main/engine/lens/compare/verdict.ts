import type { Contrast, Judgement } from '@shared/results'
import { signed, withInterval } from '../wording'
import type { Summary } from './summary'

/** Each prompt's gain, in every lane that a fitted one is set against. */
export interface Gains {
  fitted: number[]
  logit: number[]
  shifted: number[]
  draws: number[][]
}

export interface Terms {
  summary: Summary
  margin: number
  fittedLanes: number
  /** Whether every control has the form of its prompt. */
  matchedControls: boolean
}

const fewestPrompts = 10
const significance = 0.05

const inBits = (contrast: Contrast) => withInterval(contrast, 'bits')

/** 1 if clearly positive, −1 if clearly negative, else 0. */
function direction({ low, high, p }: Contrast, fittedLanes: number): number {
  if (low === null || high === null || p > significance / fittedLanes) return 0
  return low > 0 ? 1 : high < 0 ? -1 : 0
}

type Evidence = Pick<Judgement, 'contrast' | 'shiftedContrast' | 'drawsBeaten'>

function decide(name: string, gains: Gains, evidence: Evidence, { margin, fittedLanes }: Terms) {
  const { contrast, shiftedContrast, drawsBeaten } = evidence
  const notShown = (reason: string) =>
    [
      'not-shown',
      `No difference between the ${name} lane and the logit lens is shown (${inBits(contrast)}): ${reason}`,
    ] as const

  if (gains.fitted.length < fewestPrompts) return notShown(`there are fewer than ten prompts`)
  if (contrast.low !== null && contrast.high !== null && contrast.low > -margin && contrast.high < margin) {
    return [
      'comparable',
      `The free logit lens does the same job as the ${name} lane: their contrast (${inBits(contrast)}) lies within ±${margin} bit`,
    ] as const
  }
  const [plain, shifted] = [direction(contrast, fittedLanes), direction(shiftedContrast, fittedLanes)]
  const needed =
    fittedLanes > 1 ? `, and ${fittedLanes} lanes need ${+(significance / fittedLanes).toPrecision(2)}` : ''
  if (plain === 0) {
    return notShown(
      `the contrast is neither clear of zero (p = ${contrast.p.toPrecision(2)}${needed}) nor within ±${margin} bit`,
    )
  }
  if (shifted !== plain) {
    return notShown(
      `against the shifted baseline (${inBits(shiftedContrast)}; p = ${shiftedContrast.p.toPrecision(2)}${needed}) it is not clearly ${plain > 0 ? 'positive' : 'negative'} too`,
    )
  }
  const both = `(${inBits(contrast)}) and than the shifted baseline (${signed(shiftedContrast.value)} bits)`
  if (plain < 0) return ['worse', `The ${name} lane gains less than the logit lens ${both}`] as const
  const place = `${drawsBeaten} of its ${gains.draws.length} random draws`
  // In whole numbers, as 0.95 has no exact binary form.
  if (100 * drawsBeaten < 95 * gains.draws.length) return notShown(`its gain exceeds only ${place}`)
  return ['adds', `The ${name} lane gains more than the logit lens ${both}, and exceeds ${place}`] as const
}

export function judge(name: string, gains: Gains, terms: Terms): Judgement {
  const { summary } = terms
  const against = (baseline: number[]) => summary.contrast(gains.fitted.map((gain, prompt) => gain - baseline[prompt]!))
  const gain = summary.of(gains.fitted)
  const evidence = {
    contrast: against(gains.logit),
    shiftedContrast: against(gains.shifted),
    // Equal gains that were summed in another order are still a tie.
    drawsBeaten: gains.draws.filter((drawn) => gain > summary.of(drawn) + 1e-9).length,
  }
  const [verdict, finding] = decide(name, gains, evidence, terms)
  const scope = summary.resampling.unit === 'prompts' ? ', on these templates only' : ''
  const topic = terms.matchedControls
    ? ''
    : '; some controls come from other templates, so the gain measures the topic too'
  return { ...evidence, verdict, sentence: `${finding}${scope}${topic}.` }
}
