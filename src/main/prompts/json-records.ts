// Finds the rows in JSON or JSON Lines. What their keys mean is the business of columns.ts.
import { InputError } from '@shared/failure'
import { fieldOf, type Records, type SourceRecord } from './columns'
import { isObject, parseJson, type JsonObject } from '../files/json'
import { quote, type RowFault } from './row-faults'

function toRecord(row: number, value: unknown): SourceRecord | RowFault {
  if (isObject(value)) return { row, cells: value }
  return { row, message: `It is ${quote(value)}, not an object. Write a row as {"clean": "…"}.` }
}

/** A row's number is its line's, so that an editor finds it. */
function fromLines(lines: string[]): Records {
  const records = lines.flatMap((line, index) => {
    if (line.trim() === '') return []
    const row = index + 1
    const { value, fault } = parseJson(line)
    return fault
      ? { row, message: `It is not valid JSON (${fault}). Write one whole object a line.` }
      : toRecord(row, value)
  })
  return { records, shared: {} }
}

function fromList(rows: unknown[], shared: JsonObject = {}): Records {
  return { records: rows.map((value, index) => toRecord(index + 1, value)), shared }
}

function fromObject(path: string, document: JsonObject): Records {
  const entries = Object.entries(document)
  const isRow = entries.some(([key, value]) => fieldOf(key) === 'clean' && typeof value === 'string')
  const lists = entries.filter(([, value]) => Array.isArray(value) && value.some(isObject))
  if (isRow || lists.length === 0) return fromList([document])
  if (lists.length > 1) {
    const keys = lists.map(([key]) => quote(key)).join(', ')
    throw new InputError(`${path} holds several lists of rows (${keys}). Keep one list a file.`)
  }
  const shared = entries.filter(([key]) => fieldOf(key) === 'positions')
  return fromList(lists[0]![1] as unknown[], Object.fromEntries(shared))
}

/** The content decides between the two formats, since many tools write JSON Lines under the name `.json`. */
export function parseJsonRecords(path: string, text: string): Records {
  const { value, fault } = parseJson(text)
  if (Array.isArray(value)) return fromList(value)
  if (isObject(value)) return fromObject(path, value)

  const lines = text.split('\n')
  const first = lines.find((line) => line.trim() !== '')
  if (first === undefined || /\.(jsonl|ndjson)$/i.test(path) || !parseJson(first).fault) return fromLines(lines)
  throw new InputError(`${path} is not valid JSON (${fault}). Mend it there, or give a table the ending .csv.`)
}
