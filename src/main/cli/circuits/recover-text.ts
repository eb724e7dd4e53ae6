import type { RecoverResult } from '@shared/results'
import { fixed, interval, percent } from '../text/numbers'
import { table } from '../text/table'

export function recoverText({ circuits, promptCount, fullLogitDiff, fullProbDiff }: RecoverResult): string[] {
  const ranking = table(
    ['circuit', '>size', '>R', '95% interval', '>gap', '>normalised', '>logit diff', 'reading'],
    circuits.map((circuit) => [
      circuit.matches ? `${circuit.name} (like ${circuit.matches})` : circuit.name,
      String(circuit.size),
      fixed(circuit.recovery),
      interval(circuit.interval),
      ...[circuit.gap, circuit.normalizedRecovery, circuit.logitDiff].map((value) => fixed(value)),
      circuit.unstable ? 'unstable' : (circuit.reading ?? ''),
    ]),
  )
  const checks = table(
    ['circuit', '>patched', '>centred', '>centred answer', '>bias-free', '>KL', '>prob diff', '>same top token'],
    circuits.map((circuit) => [
      circuit.name,
      fixed(circuit.patchedRecovery),
      fixed(circuit.centredRecovery),
      fixed(circuit.centredAnswerRecovery),
      fixed(circuit.biasFreeRecovery),
      fixed(circuit.kl),
      fixed(circuit.probDiff),
      percent(circuit.topAgreement),
    ]),
  )
  return [
    `${promptCount} prompts. The whole model: logit difference ${fixed(fullLogitDiff)}, probability difference ${fixed(fullProbDiff)}`,
    `Ranked by gap\n${ranking}`,
    `${checks}\nThe centred figure equals R, since the vocabulary's mean cancels in a difference.`,
  ]
}
