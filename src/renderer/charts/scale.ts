import { color } from 'echarts/core'
import { darkPalette, lightPalette } from './palette'

export interface Shade {
  background: string
  /** The ink that reads best on it. */
  color: string
}

/** The colour at `share` of the way along a scale. */
export function shade(stops: string[], share: number): Shade {
  const background = color.lerp(Math.min(1, Math.max(0, share)), stops)
  return { background, color: color.lum(background, 1) > 0.5 ? lightPalette.ink : darkPalette.ink }
}
