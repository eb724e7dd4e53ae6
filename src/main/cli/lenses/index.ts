import type { LensResults } from '@shared/results'
import type { Figures } from '../text/figures'
import { addCompare } from './compare'
import { compareText } from './compare-text'
import { addLens } from './lens'
import { lensText } from './lens-text'

export const lensCommands = [addLens, addCompare]
export const lensFigures: Figures<keyof LensResults> = {
  lens: (result, { grid = false }) => lensText(result, grid),
  compare: compareText,
}
