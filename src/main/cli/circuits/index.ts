import type { CircuitResults } from '@shared/results'
import type { Figures } from '../text/figures'
import { ablateText } from './ablate-text'
import { attentionText, attributeText } from './attribute-text'
import { checkText, taskLine } from './check-text'
import { addCircuit } from './convert'
import { addDiscover } from './discover'
import { discoverText } from './discover-text'
import { addAttention, addAttribute, addCheck, addPatch } from './patch'
import { patchText } from './patch-text'
import { addAblate, addRecover } from './recover'
import { recoverText } from './recover-text'

export const circuitCommands = [
  addCheck,
  addPatch,
  addAttribute,
  addAttention,
  addRecover,
  addAblate,
  addDiscover,
  addCircuit,
]

export const circuitFigures: Figures<keyof CircuitResults> = {
  check: checkText,
  patch: patchText,
  attention: attentionText,
  attribute: attributeText,
  recover: recoverText,
  preview: (result) => [taskLine(result)],
  ablate: ablateText,
  discover: discoverText,
}
