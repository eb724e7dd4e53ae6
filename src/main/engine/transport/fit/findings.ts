import type { MergeResult } from '@shared/results'
import type { TransportFit, TransportInfo } from '@shared/transports'
import { sequenceCount, transportFlags } from '../transport'

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length

function describe({ sequences, skipped, halves, training, shard }: TransportFit): string {
  const start = shard ? `Shard ${shard.index} of ${shard.count} was fitted` : 'Fitted'
  const counts = `${start} on ${sequenceCount(sequences)}${skipped > 0 ? ` (${skipped} too short to use)` : ''}`
  if (training) {
    const { layers, heldOut } = training
    const lower = layers.filter(({ logitKl, tunedKl }) => tunedKl < logitKl).length
    const [tuned, logit] = (['tunedKl', 'logitKl'] as const).map((key) =>
      mean(layers.map((own) => own[key])).toFixed(2),
    )
    return (
      `${counts}, with ${heldOut.sequences} held out; there its KL from the model's output is below the logit lens's ` +
      `at ${lower} of ${layers.length} layers (${tuned} nats against ${logit} on average), which shows that it ` +
      'predicts the output, not that the model uses what it reads.'
    )
  }
  if (!halves) return `${counts}, so nothing is known of its sampling error.`
  const [least, most] = [Math.min, Math.max].map((end) =>
    Math.round(100 * end(...halves.map((half) => half.relativeDifference))),
  )
  return `${counts}; its two halves differ by ${least}% to ${most}% over the layers, and its own sampling error is about half of that.`
}

export function findingsOf(transport: TransportInfo): MergeResult {
  const fit = transport.fit!
  const flags = transportFlags(transport.kind, transport, [])
  return { sequences: fit.sequences, skipped: fit.skipped, transport, sentence: describe(fit), flags }
}
