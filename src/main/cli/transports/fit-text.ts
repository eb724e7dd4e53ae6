import type { FitResult, MergeResult } from '@shared/results'
import type { TransportFit } from '@shared/transports'
import { fixed } from '../text/numbers'
import { table } from '../text/table'

/** A table of figures with a row for each layer. `columns` gives each field's heading. */
export function layerTable<Field extends string>(
  layers: ({ layer: number } & Record<NoInfer<Field>, number | null>)[],
  columns: Record<Field, string>,
): string {
  const fields = Object.keys(columns) as Field[]
  return table(
    ['>layer', ...fields.map((field) => `>${columns[field]}`)],
    layers.map((own) => [String(own.layer), ...fields.map((field) => fixed(own[field]))]),
  )
}

export function convergenceText({ halves, training }: TransportFit): string[] {
  if (training) {
    const figures = layerTable(training.layers, { logitKl: 'logit lens', tunedKl: 'tuned lens' })
    return [`KL(model ‖ lens) on ${training.heldOut.positions} held-out positions, in nats\n${figures}`]
  }
  if (!halves) return []
  const figures = layerTable(halves, { cosine: 'cosine', relativeDifference: 'relative difference' })
  return [`Agreement between the fit's two halves\n${figures}`]
}

export function fitText(result: MergeResult | FitResult): string[] {
  const { sequences, skipped, transport } = result
  const resumed = 'resumedFrom' in result ? `, ${result.resumedFrom} done before this start` : ''
  const counts = `Sequences: ${sequences} used, ${skipped} too short${resumed}`
  return [`${counts}\nSHA-256: ${transport.hash}`, ...convergenceText(transport.fit!)]
}
