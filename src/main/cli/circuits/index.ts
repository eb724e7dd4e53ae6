import type { CircuitResults } from '@shared/results'
import type { Figures } from '../text/figures'
import { addPatch } from './patch'
import { patchText } from './patch-text'
import { addRecover } from './recover'
import { recoverText } from './recover-text'

export const circuitCommands = [addPatch, addRecover]
export const circuitFigures: Figures<keyof CircuitResults> = { patch: patchText, recover: recoverText }
