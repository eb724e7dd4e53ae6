import type { Estimate, Interval } from '@shared/results'

const missing = '–'

/** A true minus sign, and none on a figure that rounds to zero. */
export function decimal(value: number | null, digits = 2): string {
  if (value === null) return missing
  const size = Math.abs(value).toFixed(digits)
  return value < 0 && Number(size) > 0 ? `−${size}` : size
}

export const whole = (value: number) => value.toLocaleString('en')

export const counted = (count: number, noun: string) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`

export function percent(share: number, digits = 1): string {
  const least = 10 ** -digits
  return share > 0 && share * 100 < least / 2 ? `<${decimal(least, digits)}%` : `${decimal(share * 100, digits)}%`
}

export const pValue = (p: number) => (p < 0.001 ? 'p < 0.001' : `p = ${decimal(p, 3)}`)

export function interval(ends: Interval | null, digits = 2): string {
  return ends ? `[${decimal(ends[0], digits)}, ${decimal(ends[1], digits)}]` : '[no interval]'
}

export const intervalOf = ({ low, high }: Estimate): Interval | null =>
  low === null || high === null ? null : [low, high]

export const estimate = (figure: Estimate) => `${decimal(figure.value)} ${interval(intervalOf(figure))}`

export function bytes(count: number): string {
  if (count >= 1e9) return `${decimal(count / 1e9, 1)} GB`
  return count >= 1e6 ? `${Math.round(count / 1e6)} MB` : `${Math.round(count / 1e3)} kB`
}

export function duration(seconds: number, digits = 1): string {
  if (seconds < 9.95) return `${decimal(seconds, digits)} s`
  const rounded = Math.round(seconds)
  if (rounded < 60) return `${rounded} s`
  const minutes = Math.floor(rounded / 60)
  return minutes < 60 ? `${minutes} min ${rounded % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}

export const moment = (iso: string) => new Date(iso).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })

export const layerRange = (layers: number[]) =>
  layers.length === layers.at(-1)! - layers[0]! + 1 && layers.length > 1
    ? `${layers[0]}–${layers.at(-1)}`
    : layers.join(', ')
