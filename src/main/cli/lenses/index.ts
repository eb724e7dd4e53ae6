import type { LensResults } from '@shared/results'
import type { Figures } from '../text/figures'
import { addCompare } from './compare'
import { compareText } from './compare-text'
import { addIntervene } from './intervene'
import { interveneText } from './intervene-text'
import { addLens } from './lens'
import { lensText } from './lens-text'
import { addProtocol } from './protocol'

export const lensCommands = [addLens, addProtocol, addCompare, addIntervene]
export const lensFigures: Figures<keyof LensResults> = {
  lens: (result, { grid = false }) => lensText(result, grid),
  compare: compareText,
  intervene: interveneText,
}
