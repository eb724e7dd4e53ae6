import type { FitResult } from '@shared/results'
import { fixed } from '../text/numbers'
import { printable } from '../text/printable'
import { table } from '../text/table'

export function fitText({ sequences, skipped, resumedFrom, transport }: FitResult): string[] {
  const counts = `Sequences: ${sequences} used, ${skipped} too short, ${resumedFrom} done before this start`
  const blocks = [`${counts}\nSHA-256: ${printable(transport.hash)}`]
  const halves = transport.fit?.halves
  if (!halves) return blocks
  const rows = halves.map(({ layer, cosine, relativeDifference }) => [
    String(layer),
    fixed(cosine),
    fixed(relativeDifference),
  ])
  return [
    ...blocks,
    `Agreement between the fit's two halves\n${table(['>layer', '>cosine', '>relative difference'], rows)}`,
  ]
}
