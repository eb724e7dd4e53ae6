import normalCdf from '@stdlib/stats-base-dists-normal-cdf'
import tQuantile from '@stdlib/stats-base-dists-t-quantile'

/**
 * The share of resamples beyond each end of a 95% interval: Φ(−√(k/(k−1)) · t), for k units (Hesterberg's expanded
 * percentile interval). A plain 2.5% covers only 90% with ten units.
 */
export function expandedTail(units: number): number {
  return normalCdf(-Math.sqrt(units / (units - 1)) * tQuantile(0.975, units - 1), 0, 1)
}
