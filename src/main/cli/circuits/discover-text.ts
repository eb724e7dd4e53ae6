import type { DiscoverResult } from '@shared/results'
import { fixed, interval, percent } from '../text/numbers'
import { table } from '../text/table'
import { shareText } from './ablate-text'
import { taskLine } from './check-text'

const listedMembers = 40

export function discoverText(result: DiscoverResult): string[] {
  const { circuit, scored, curve, randomCurve, signedCurve, unit, metric, random } = result
  const members = circuit.edges ?? circuit.nodes
  const rest = members.length > listedMembers ? `\nand ${members.length - listedMembers} more (--out saves all)` : ''
  const best = table(
    [unit, '>score'],
    members.slice(0, listedMembers).map((name) => [name, circuit.scores?.[name]?.toPrecision(3) ?? '']),
  )
  const points = table(
    [
      `>${unit}`,
      '>share',
      '>R',
      'normalised, with its 95% interval',
      ...(signedCurve ? ['>by signed score'] : []),
      '>random',
    ],
    curve.map((point, index) => [
      `${point.size === scored.size ? '* ' : ''}${point.size}`,
      percent(point.fraction),
      fixed(point.recovery),
      shareText(point.normalized),
      ...[signedCurve, randomCurve].flatMap((other) => (other ? fixed(other[index]!.normalized.value) : [])),
    ]),
  )
  return [
    `${taskLine(result)}\nFound on ${result.findCount} prompts, and scored ${result.inSample ? 'in-sample' : `on ${result.promptCount} others`}`,
    best + rest,
    `R = ${fixed(scored.recovery)} ${interval(scored.interval)}, gap ${fixed(scored.gap)}, normalised ${fixed(scored.normalizedRecovery)}, ` +
      `KL ${fixed(scored.kl)}, probability difference ${fixed(scored.probDiff)}`,
    curve.length > 0 ? `Recovery of ${metric} against size (* is the circuit)\n${points}` : '',
    signedCurve
      ? `CPR ${fixed(result.cpr)} (random ${fixed(random.cpr)}), CMD ${fixed(result.cmd)} (random ${fixed(random.cmd)})`
      : '',
  ]
}
