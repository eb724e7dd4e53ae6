import type { Contrast, Judgement, Resampling } from '@shared/results'

export interface Evidence {
  name: string
  contrast: Contrast
  shiftedContrast: Contrast
  gain: number
  drawGains: number[]
}

export interface Terms {
  prompts: number
  margin: number
  fittedLanes: number
  resampling: Resampling
  /** Whether every control has the form of its prompt. */
  matchedControls: boolean
}

const fewestPrompts = 10
const significance = 0.05

const signed = (bits: number) => `${bits < 0 ? '−' : '+'}${Math.abs(bits).toFixed(2)}`
const inBits = ({ value, low, high }: Contrast) =>
  `${signed(value)} bits${low === null || high === null ? '' : `, 95% interval ${signed(low)} to ${signed(high)}`}`

/** 1 if clearly positive, −1 if clearly negative, else 0. */
function direction({ low, high, p }: Contrast, fittedLanes: number): number {
  if (low === null || high === null || p > significance / fittedLanes) return 0
  return low > 0 ? 1 : high < 0 ? -1 : 0
}

function decide({ name, contrast, shiftedContrast, drawGains }: Evidence, drawsBeaten: number, terms: Terms) {
  const { prompts, margin, fittedLanes } = terms
  const notShown = (reason: string) =>
    [
      'not-shown',
      `No difference between the ${name} lane and the logit lens is shown (${inBits(contrast)}): ${reason}`,
    ] as const

  if (prompts < fewestPrompts) return notShown(`there are fewer than ten prompts`)
  if (contrast.low !== null && contrast.high !== null && contrast.low > -margin && contrast.high < margin) {
    return [
      'comparable',
      `The free logit lens does the same job as the ${name} lane: their contrast (${inBits(contrast)}) lies within ±${margin} bit`,
    ] as const
  }
  const [plain, shifted] = [direction(contrast, fittedLanes), direction(shiftedContrast, fittedLanes)]
  if (plain === 0)
    return notShown(
      `the contrast is neither clear of zero (p = ${contrast.p.toPrecision(2)}) nor within ±${margin} bit`,
    )
  if (shifted !== plain) {
    return notShown(
      `against the shifted baseline (${inBits(shiftedContrast)}) it is not clearly ${plain > 0 ? 'positive' : 'negative'} too`,
    )
  }
  const both = `(${inBits(contrast)}) and than the shifted baseline (${signed(shiftedContrast.value)} bits)`
  if (plain < 0) return ['worse', `The ${name} lane gains less than the logit lens ${both}`] as const
  const place = `${drawsBeaten} of its ${drawGains.length} random draws`
  // In whole numbers, as 0.95 has no exact binary form.
  if (100 * drawsBeaten < 95 * drawGains.length) return notShown(`its gain exceeds only ${place}`)
  return ['adds', `The ${name} lane gains more than the logit lens ${both}, and exceeds ${place}`] as const
}

export function judge(evidence: Evidence, terms: Terms): Judgement {
  const { contrast, shiftedContrast, gain, drawGains } = evidence
  const drawsBeaten = drawGains.filter((drawn) => gain > drawn).length
  const [verdict, finding] = decide(evidence, drawsBeaten, terms)
  const scope = terms.resampling.unit === 'prompts' ? ', on these templates only' : ''
  const topic = terms.matchedControls
    ? ''
    : '; some controls come from other templates, so the gain measures the topic too'
  return { contrast, shiftedContrast, drawsBeaten, verdict, sentence: `${finding}${scope}${topic}.` }
}
