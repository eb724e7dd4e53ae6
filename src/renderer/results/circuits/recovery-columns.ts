import type { ScoredCircuit } from '@shared/results'
import { decimal, percent } from '../../text/numbers'

export interface Column {
  title: string
  meaning: string
  text(circuit: ScoredCircuit): string
}

export const rankingColumns: Column[] = [
  { title: 'Size', meaning: 'the heads and MLPs listed', text: ({ size }) => String(size) },
  {
    title: 'Gap',
    meaning: 'the mean miss by template, over the full margin; it sets the order',
    text: ({ gap }) => decimal(gap, 3),
  },
]

export const checkColumns: Column[] = [
  {
    title: 'Normalised',
    meaning: 'R with the empty circuit as 0',
    text: ({ normalizedRecovery }) => decimal(normalizedRecovery),
  },
  {
    title: 'Patched',
    meaning: 'the listed nodes patched together into the corrupt run',
    text: ({ patchedRecovery }) => decimal(patchedRecovery),
  },
  {
    title: 'Centred',
    meaning: 'R on mean-centred logits; it equals R, since the mean cancels in a difference',
    text: ({ centredRecovery }) => decimal(centredRecovery),
  },
  {
    title: 'Centred answer',
    meaning: 'the same ratio for the best answer’s centred logit alone',
    text: ({ centredAnswerRecovery }) => decimal(centredAnswerRecovery),
  },
  {
    title: 'Bias-free',
    meaning: 'R without the logits’ input-independent part',
    text: ({ biasFreeRecovery }) => decimal(biasFreeRecovery),
  },
  { title: 'KL', meaning: 'from the full model’s output, in nats', text: ({ kl }) => decimal(kl) },
  {
    title: 'Top-1',
    meaning: 'how often the top token is the full model’s',
    text: ({ topAgreement }) => percent(topAgreement, 0),
  },
  {
    title: 'Prob. diff.',
    meaning: 'the answers’ probability less the distractors’',
    text: ({ probDiff }) => decimal(probDiff),
  },
]
