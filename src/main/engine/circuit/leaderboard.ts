import type { Reading, ScoredCircuit } from '@shared/results'
import type { Ratio, Resampler } from '../stats/resampler'
import type { PromptOutcomes } from './circuit-runs'
import type { Entrant } from './entrants'
import { nodeName, sizeOf } from './nodes'
import type { Outcome } from './outcome'

const readings: Reading[] = ['misses the main path', 'partial', 'most of the margin', 'reproduces it', 'overshoots']
const bandOf = (ratio: number) => (ratio < 0.5 ? 0 : 1 + [0.7, 0.95, 1.05].filter((edge) => ratio > edge).length)

/** Goes by the less flattering of the two ratios, and says nothing where they are too uncertain. */
export function readingOf(recovery: Ratio, normalized: Ratio): Reading | null {
  if (recovery.value === null || normalized.value === null || recovery.unstable || normalized.unstable) return null
  const { value, interval } = Math.abs(recovery.value - 1) >= Math.abs(normalized.value - 1) ? recovery : normalized
  return interval && bandOf(interval[1]) - bandOf(interval[0]) > 1 ? null : readings[bandOf(value!)]!
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0)
export const meanOf = (values: readonly number[]): number => sum(values) / values.length
const minus = (left: readonly number[], right: readonly number[]) => left.map((value, index) => value - right[index]!)
const ratioOf = (above: readonly number[], below: readonly number[]) =>
  sum(below) === 0 ? null : sum(above) / sum(below)

/** Misses on different templates would cancel in R. Here they add up. */
function gapOf(circuit: number[], full: number[], templates: readonly string[]): number | null {
  const misses = [...Map.groupBy(minus(circuit, full), (_, prompt) => templates[prompt]).values()]
  return sum(full) === 0 ? null : sum(misses.map((own) => Math.abs(sum(own)))) / Math.abs(sum(full))
}

const centredAnswer = ({ answers, meanLogit }: Outcome) => Math.max(...answers) - meanLogit
const centredDiff = (outcome: Outcome) =>
  centredAnswer(outcome) - (Math.max(...outcome.distractors) - outcome.meanLogit)
const logitDiff = (outcome: Outcome) => outcome.logitDiff

/** Every figure of every entrant, ranked by gap and then by size. */
export function rankCircuits(
  entrants: readonly Entrant[],
  prompts: readonly PromptOutcomes[],
  templates: readonly string[],
  resampler: Resampler,
): ScoredCircuit[] {
  const fullRun = prompts.map(({ full }) => full)
  const full = fullRun.map(logitDiff)
  const corrupt = prompts.map(({ corruptLogitDiff }) => corruptLogitDiff)
  const runOf = (entrant: number) => prompts.map(({ ablated }) => ablated[entrant]!)

  const scored = entrants.map(({ nodes, ...entrant }, index): ScoredCircuit => {
    const run = runOf(index)
    const circuit = run.map(logitDiff)
    const empty = runOf(
      entrants.findIndex(({ role, keepMlps }) => role === 'empty' && keepMlps === entrant.keepMlps),
    ).map(logitDiff)
    const patched = prompts.map(({ patchedLogitDiff }) => patchedLogitDiff[index]!)
    const recovery = resampler.ratio(circuit, full)
    const normalized = resampler.ratio(minus(circuit, empty), minus(full, empty))
    const recovered = (figure: (outcome: Outcome) => number) => ratioOf(run.map(figure), fullRun.map(figure))
    return {
      ...entrant,
      nodes: nodes.map(nodeName),
      size: sizeOf(nodes),
      logitDiff: meanOf(circuit),
      recovery: recovery.value,
      interval: recovery.interval,
      unstable: recovery.unstable,
      gap: gapOf(circuit, full, templates),
      normalizedRecovery: normalized.value,
      patchedRecovery: ratioOf(minus(patched, corrupt), minus(full, corrupt)),
      centredRecovery: recovered(centredDiff),
      centredAnswerRecovery: recovered(centredAnswer),
      biasFreeRecovery: recovered(({ biasFreeDiff }) => biasFreeDiff),
      kl: meanOf(run.map(({ kl }) => kl)),
      topAgreement: meanOf(run.map(({ agrees }) => Number(agrees))),
      probDiff: meanOf(run.map(({ probDiff }) => probDiff)),
      reading: readingOf(recovery, normalized),
    }
  })
  // Gaps that differ only by float32 rounding are a tie.
  const rounded = ({ gap }: ScoredCircuit) => Math.round((gap ?? 0) * 1e5)
  return scored.sort((a, b) => rounded(a) - rounded(b) || a.size - b.size)
}
