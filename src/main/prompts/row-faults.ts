import { InputError } from '@shared/failure'
import type { PromptSet, RowFault } from '@shared/prompts'

export type { RowFault }

const mostListed = 10
const longestQuote = 60

/** A value as a message shows it, with its spaces and control characters visible. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value)
  return text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text
}

export function listBadRows(source: string, faults: RowFault[]): string {
  const rows = new Set(faults.map(({ row }) => row)).size
  const lines = faults.slice(0, mostListed).map(({ row, message }) => `  Row ${row}: ${message}`)
  if (faults.length > mostListed) lines.push(`  … and ${faults.length - mostListed} more.`)
  return [`${source} has ${rows === 1 ? 'a bad row' : `${rows} bad rows`}:`, ...lines].join('\n')
}

/** Refuse all bad rows at once, so that one round of edits mends them. */
export function refuseBadRows(source: string, faults: RowFault[]): void {
  if (faults.length > 0) throw new InputError(listBadRows(source, faults))
}

/** The set without these rows, with a note that says so wherever the set goes. */
export function withoutBadRows(source: string, set: PromptSet, faults: RowFault[]): PromptSet {
  if (faults.length === 0) return set
  const bad = new Set(faults.map(({ row }) => row))
  const rows = set.rows.filter(({ row }) => !bad.has(row))
  if (rows.length === 0) refuseBadRows(source, faults)
  const skipped = [...bad].sort((a, b) => a - b)
  const listed = skipped.slice(0, mostListed).join(', ') + (bad.size > mostListed ? ', …' : '')
  const note = `Left out ${bad.size === 1 ? 'a bad row' : `${bad.size} bad rows`}: ${listed}.`
  const origin = set.origin.kind === 'file' ? { ...set.origin, skipped } : set.origin
  return { ...set, origin, rows, notes: [...(set.notes ?? []), note] }
}

/** Both lists, in the order of the rows. */
export const inRowOrder = (...lists: RowFault[][]) => lists.flat().sort((a, b) => a.row - b.row)
