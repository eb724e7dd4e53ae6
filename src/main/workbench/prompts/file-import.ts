import { mostlyPaired, type PromptReview, type PromptSet } from '@shared/prompts'
import type { ImportOrder, ImportPreview, ImportReading } from '@shared/window/prompts'
import { roleOf, type Records } from '../../prompts/columns'
import { asksForYears } from '../../prompts/conventions'
import { readRecords, refuseUnreadable, sortRows } from '../../prompts/prompt-file'
import { inRowOrder, refuseBadRows, withoutBadRows } from '../../prompts/row-faults'
import { fileHash } from '../../files/text-file'

const rowsShown = 20
const faultsShown = 200
const columnsShown = 60

function columnsOf({ records, shared }: Records, { columns }: ImportReading): ImportPreview['columns'] {
  const samples = new Map<string, string>()
  for (const cells of [...records.flatMap((record) => ('cells' in record ? [record.cells] : [])), shared]) {
    for (const header in cells) {
      if (samples.get(header) || samples.size >= columnsShown) continue
      const cell = cells[header] ?? ''
      samples.set(header, (typeof cell === 'string' ? cell : JSON.stringify(cell)).slice(0, 200))
    }
  }
  return [...samples].map(([header, sample]) => ({ header, sample, role: roleOf(header, columns) }))
}

/** One reading of a file: what it would give, and the set that it gives once the user has decided on its bad rows. */
export async function readForImport(
  path: string,
  reading: ImportReading,
  review: (set: PromptSet, paired: boolean) => Promise<PromptReview>,
) {
  const { exact, columns } = reading
  const [records, sha256] = await Promise.all([readRecords(path, columns), fileHash(path)])
  const sorted = (years?: boolean) =>
    sortRows(path, records, { exact, columns, task: years ? 'greater-than' : undefined }, sha256)
  const asWritten = sorted(reading.years)
  const years = reading.years ?? asksForYears(asWritten.set.rows)
  const { set, faults: unreadable } = years && !reading.years ? sorted(true) : asWritten
  const { faults: unusable, ...changes } = await review(set, mostlyPaired(set.rows))
  const faults = inRowOrder(unreadable, unusable)
  const unusableRows = new Set(unusable.map(({ row }) => row)).size

  const preview: ImportPreview = {
    ...changes,
    columns: columnsOf(records, reading),
    fault: records.fault,
    years,
    rows: set.rows.slice(0, rowsShown),
    counts: { good: set.rows.length - unusableRows, unreadable: unreadable.length, unusable: unusableRows },
    faults: faults.slice(0, faultsShown),
    notes: set.notes ?? [],
  }
  if (records.records.length === 0) refuseUnreadable(path, records)

  function take(badRows: ImportOrder['badRows']): PromptSet {
    refuseUnreadable(path, records)
    if (badRows === 'refuse') refuseBadRows(path, faults)
    return withoutBadRows(path, set, badRows === 'keep' ? unreadable : faults)
  }
  return { preview, take }
}
