import type { TransportResults } from '@shared/results'
import type { Figures } from '../text/figures'
import { addFit } from './fit'
import { fitText } from './fit-text'
import { addMerge } from './merge'
import { addTransport } from './transport'

export const transportCommands = [addFit, addMerge, addTransport]
export const transportFigures: Figures<keyof TransportResults> = { fit: fitText }
