import { color } from 'echarts/core'

export interface Shade {
  background: string
  /** The ink that reads best on it. */
  color: string
}

/** Where black and white have the same contrast, 4.58. With softer inks, the middle of a scale would fall below 4.5. */
const evenLuminance = 0.179

/** As WCAG defines it. */
function luminance(shown: string): number {
  const linear = (channel: number) => (channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4)
  const [red = 0, green = 0, blue = 0] = color.parse(shown)!.map(linear)
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/** The colour at `share` of the way along a scale. */
export function shade(stops: string[], share: number): Shade {
  const background = color.lerp(Math.min(1, Math.max(0, share)), stops)
  return { background, color: luminance(background) > evenLuminance ? '#000000' : '#ffffff' }
}
