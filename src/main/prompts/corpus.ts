import { parse, resolve } from 'node:path'
import builtInCorpus from '@resources/corpus/prose.jsonl?raw'
import { InputError } from '@shared/failure'
import { isObject, parseJson } from '../files/json'
import { refuseBadRows, type RowFault } from './row-faults'
import { readLines } from '../files/text-file'

export interface Corpus {
  name: string
  /** Null for the built-in corpus. */
  path: string | null
  texts: string[]
}

function textOf(line: string, row: number): string | RowFault {
  const { value, fault } = parseJson(line)
  const text = isObject(value) && Object.entries(value).find(([key]) => key.trim().toLowerCase() === 'text')?.[1]
  if (typeof text === 'string') return text
  const cause = fault ? `It is not valid JSON (${fault})` : 'It has no "text"'
  return { row, message: `${cause}. Write each sequence on one line, as {"text": "…"}.` }
}

async function firstTexts(source: string, lines: AsyncIterable<string> | string[], sequences: number) {
  const found: (string | RowFault)[] = []
  let isJson: boolean | undefined
  let row = 0
  for await (const line of lines) {
    row++
    if (line.trim() === '') continue
    // Under another name JSON Lines is still not prose, and a fit on its braces would look fine.
    isJson ??= /\.(jsonl?|ndjson)$/i.test(source) || isObject(parseJson(line).value)
    if (found.push(isJson ? textOf(line, row) : line) >= sequences) break
  }
  refuseBadRows(
    source,
    found.filter((text) => typeof text !== 'string'),
  )
  if (found.length === 0) throw new InputError(`${source} is empty. Write one sequence a line.`)
  return found.filter((text) => typeof text === 'string')
}

/** The first `sequences` texts, or all if there are fewer. The rest of a large file is never read. */
export async function readCorpus(path: string | null, sequences: number): Promise<Corpus> {
  if (path === null) {
    const texts = await firstTexts('The built-in corpus', builtInCorpus.split('\n'), sequences)
    return { name: 'built-in prose (model-written)', path, texts }
  }
  return { name: parse(path).base, path: resolve(path), texts: await firstTexts(path, readLines(path), sequences) }
}
