import type { Interval, ScoredCircuit } from '@shared/results'
import { decimal, percent, whole } from '../../text/numbers'

type Figure = {
  [Key in keyof ScoredCircuit]-?: ScoredCircuit[Key] extends number | null ? Key : never
}[keyof ScoredCircuit]

export interface Column {
  title: string
  meaning: string
  figure: Figure
  /** Two decimals, unless this says otherwise. */
  text?(circuit: ScoredCircuit): string
}

export const rankingColumns: Column[] = [
  {
    title: 'Size',
    meaning: 'the heads and MLPs listed, or the edges',
    figure: 'size',
    text: ({ size, edges }) => whole(size) + (edges ? ' edges' : ''),
  },
  {
    title: 'Gap',
    meaning: 'the mean miss by template, over the full margin; it sets the rank',
    figure: 'gap',
    text: ({ gap }) => decimal(gap, 3),
  },
]

export const checkColumns: Column[] = [
  { title: 'Normalised', meaning: 'R with the empty circuit as 0', figure: 'normalizedRecovery' },
  { title: 'Patched', meaning: 'the listed nodes patched together into the corrupt run', figure: 'patchedRecovery' },
  {
    title: 'Centred',
    meaning: 'R on mean-centred logits; it equals R, since the mean cancels in a difference',
    figure: 'centredRecovery',
  },
  {
    title: 'Centred answer',
    meaning: 'the same ratio for the best answer’s centred logit alone',
    figure: 'centredAnswerRecovery',
  },
  { title: 'Bias-free', meaning: 'R without the logits’ input-independent part', figure: 'biasFreeRecovery' },
  { title: 'KL', meaning: 'from the full model’s output, in nats', figure: 'kl' },
  {
    title: 'Top-1',
    meaning: 'how often the top token is the full model’s',
    figure: 'topAgreement',
    text: ({ topAgreement }) => percent(topAgreement, 0),
  },
  { title: 'Prob. diff.', meaning: 'the answers’ probability less the distractors’', figure: 'probDiff' },
]

export interface Bar {
  recovery: number | null
  interval: Interval | null
  role?: ScoredCircuit['role']
}

/** What an axis must hold to show these bars, from 0 to at least `reach`. */
export function rangeOf(bars: readonly Bar[], reach = 1.05): Interval {
  const values = bars.flatMap(({ recovery, interval }) => [recovery ?? 0, ...(interval ?? [])])
  return [Math.min(0, ...values), Math.max(reach, ...values)]
}
