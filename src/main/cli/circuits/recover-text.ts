import type { RecoverResult } from '@shared/results'
import { fixed, interval, percent } from '../text/numbers'
import { table } from '../text/table'
import { taskLine } from './check-text'

export function recoverText(result: RecoverResult): string[] {
  const { circuits, fullLogitDiff, fullProbDiff, differences, templates } = result
  const listed = circuits.filter(({ role }) => role === 'listed')
  const ranking = table(
    ['circuit', '>size', '>R', '95% interval', '>gap', '>normalised', '>logit diff', 'reading'],
    circuits.map((circuit) => [
      circuit.name + (circuit.matches ? ` (like ${circuit.matches})` : circuit.inSample ? ' (in-sample)' : ''),
      circuit.size + (circuit.edges ? ' edges' : ''),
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
  const byTemplate = table(
    ['template', '>prompts', '>logit diff', ...listed.map(({ name }) => `>${name}`)],
    templates.map(({ name, count, fullLogitDiff }, index) => [
      name,
      String(count),
      fixed(fullLogitDiff),
      ...listed.map((circuit) => fixed(circuit.byTemplate[index]!.recovery)),
    ]),
  )
  const paired = table(
    ['R of', 'less R of', '>difference', '95% interval', '>shared nodes'],
    differences.map(({ first, second, difference, sharedNodes }) => [
      first,
      second,
      fixed(difference.value),
      interval(difference.interval),
      String(sharedNodes.length),
    ]),
  )
  return [
    `${taskLine(result)}\nThe whole model: logit difference ${fixed(fullLogitDiff)}, probability difference ${fixed(fullProbDiff)}`,
    `Ranked by gap\n${ranking}`,
    `${checks}\nThe centred figure equals R, since the vocabulary's mean cancels in a difference.`,
    templates.length > 1 ? `R by template\n${byTemplate}` : '',
    differences.length > 0 ? paired : '',
  ]
}

/** Circuits × tasks. Each task's circuits were ranked by themselves, so this table ranks nothing. */
export function tasksText(boards: { task: string; result: RecoverResult }[]): string {
  const shown = boards.flatMap(({ result }) => result.circuits.filter(({ role }) => role === 'listed'))
  const rows = [...new Set(shown.map(({ name }) => name))].map((name) => [
    name,
    ...boards.map(({ result }) => {
      const circuit = result.circuits.find((each) => each.name === name)
      return circuit ? `${fixed(circuit.recovery)} (${fixed(circuit.gap)})` : 'left out'
    }),
  ])
  return `R (gap) by task\n${table(['circuit', ...boards.map(({ task }) => `>${task}`)], rows)}\n`
}
