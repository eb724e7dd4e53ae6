import type { TransportResults } from '@shared/results'
import type { Figures } from '../text/figures'
import { addFit } from './fit'
import { fitText } from './fit-text'

export const transportCommands = [addFit]
export const transportFigures: Figures<keyof TransportResults> = { fit: fitText }
