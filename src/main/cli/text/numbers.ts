import type { Estimate, Interval } from '@shared/results'

/** A figure that does not exist, such as a ratio over zero. */
const absent = 'n/a'

export function fixed(value: number | null, digits = 3): string {
  return value === null ? absent : value.toFixed(digits).replace(/^-(?=[0.]+$)/, '')
}

export const percent = (share: number) => `${(100 * share).toFixed(1)}%`

export const interval = (range: Interval | null) => (range ? `[${fixed(range[0])}, ${fixed(range[1])}]` : absent)

export const intervalOf = ({ low, high }: Estimate) => interval(low === null || high === null ? null : [low, high])

export function bytes(count: number): string {
  if (count >= 1e9) return `${(count / 1e9).toFixed(2)} GB`
  return count >= 1e6 ? `${Math.round(count / 1e6)} MB` : `${Math.round(count / 1e3)} kB`
}

export function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`
  if (seconds < 120) return `${Math.round(seconds)} s`
  const minutes = Math.round(seconds / 60)
  return minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}
