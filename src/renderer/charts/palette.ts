import type { LaneKind } from '@shared/results'

/** Charts take real colours, not CSS variables, so that they stand on their own outside the page. */
export interface Palette {
  surface: string
  ink: string
  muted: string
  line: string
  band: string
  accent: string
  /** Blue, vermilion and grey stay apart under every common colour-vision deficiency. */
  lanes: Record<LaneKind, string>
  /** From weak to strong, steady in lightness. */
  sequential: string[]
  /** From negative through zero to positive. */
  diverging: string[]
}

export const lightPalette: Palette = {
  surface: '#ffffff',
  ink: '#1b1f27',
  muted: '#5c6472',
  line: '#dfe2e8',
  band: '#eef0f4',
  accent: '#22579e',
  lanes: { logit: '#0072b2', jacobian: '#d55e00', tuned: '#009e73', 'random-j': '#7b8290' },
  sequential: ['#f7f8f4', '#e3f0cf', '#aadbb8', '#5ab7bd', '#2a74ad', '#22307a'],
  diverging: ['#9c3a06', '#eb9f5c', '#f6f6f4', '#7fb2d9', '#17508f'],
}

export const darkPalette: Palette = {
  surface: '#16181d',
  ink: '#e3e6ec',
  muted: '#9aa3b2',
  line: '#30353f',
  band: '#242830',
  accent: '#86b4f5',
  lanes: { logit: '#56b4e9', jacobian: '#f58b47', tuned: '#35c9a0', 'random-j': '#9aa1ae' },
  sequential: ['#20232b', '#29335a', '#27587c', '#2a8c8c', '#7cc77f', '#f2ea72'],
  diverging: ['#ffb877', '#9a5420', '#23262d', '#2f6699', '#9fd0ff'],
}
