import type { ProtocolSettings } from '@shared/protocols'
import type { Contrast, Estimate, Resampling } from '@shared/results'
import { mean, meanSeries } from '../../stats/mean'
import { median } from '../../stats/median'
import type { Resampler } from '../../stats/resampler'

/** How a protocol sums up a value for each prompt. */
export interface Summary {
  resampling: Resampling
  of(values: readonly number[]): number
  /** Of one lane, or the mean of several draws' summaries. */
  estimate(series: readonly (readonly number[])[]): Estimate
  contrast(differences: readonly number[]): Contrast
}

export function summaryBy(name: ProtocolSettings['summary'], resampler: Resampler): Summary {
  const { resampling } = resampler
  if (name === 'median') {
    return {
      resampling,
      of: median,
      estimate: (series) => resampler.median(...series),
      contrast: (differences) => resampler.medianContrast(differences),
    }
  }
  return {
    resampling,
    of: mean,
    estimate: (series) => resampler.mean(meanSeries(series)),
    contrast: (differences) => resampler.contrast(differences),
  }
}
