import { InputError } from '@shared/failure'

export interface RowFault {
  row: number
  /** The cause and the remedy. */
  message: string
}

const mostListed = 10
const longestQuote = 60

/** A value as a message shows it, with its spaces and control characters visible. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value)
  return text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text
}

/** Refuse all bad rows at once, so that one round of edits mends them. */
export function refuseBadRows(source: string, faults: RowFault[]): void {
  if (faults.length === 0) return
  const rows = new Set(faults.map(({ row }) => row)).size
  const lines = faults.slice(0, mostListed).map(({ row, message }) => `  Row ${row}: ${message}`)
  if (faults.length > mostListed) lines.push(`  … and ${faults.length - mostListed} more.`)
  throw new InputError([`${source} has ${rows === 1 ? 'a bad row' : `${rows} bad rows`}:`, ...lines].join('\n'))
}
