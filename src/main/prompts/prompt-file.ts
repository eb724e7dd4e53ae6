import { parse, resolve } from 'node:path'
import { InputError } from '@shared/failure'
import type { PromptRow, PromptSet } from '@shared/prompts'
import { toPromptRow } from './columns'
import { parseJsonRecords } from './json-records'
import { refuseBadRows, type RowFault } from './row-faults'
import { readText } from './text-file'

export async function readPromptFile(path: string, { exact }: { exact: boolean }): Promise<PromptSet> {
  if (/\.(csv|tsv|xlsx?)$/i.test(path)) {
    throw new InputError(
      `${path} is a table, and CSV, TSV and xlsx files cannot be read yet. Save it as JSON Lines, ` +
        'in pandas with to_json(path, orient="records", lines=True).',
    )
  }
  const { records, shared } = parseJsonRecords(path, await readText(path))
  const rows: PromptRow[] = []
  const faults: RowFault[] = []
  for (const record of records) {
    const row = 'message' in record ? record : toPromptRow(record, shared)
    if ('message' in row) faults.push(row)
    else rows.push(row)
  }
  refuseBadRows(path, faults)
  if (rows.length === 0) throw new InputError(`${path} has no rows. Write one a line, as {"clean": "…"}.`)
  return { name: parse(path).name, origin: { kind: 'file', path: resolve(path) }, exact, rows }
}
