// A row's fields as the text of a table's cells, and back.
import JSON5 from 'json5'
import { InputError } from '@shared/failure'
import { promptRowSchema, type PromptRow } from '@shared/prompts'

export const columns = [
  { field: 'clean', title: 'Clean', width: 370, hint: 'The prompt.' },
  { field: 'corrupt', title: 'Corrupt', width: 330, hint: 'A changed prompt with equally many tokens.' },
  { field: 'answers', title: 'Answers', width: 100, hint: 'The right next token, or several as ["Ada", "Ben"].' },
  { field: 'distractors', title: 'Distractors', width: 100, hint: 'The wrong token, or several as ["Ada", "Ben"].' },
  { field: 'probes', title: 'Probes', width: 170, hint: 'A word that a lens should find, or several as ["a", "b"].' },
  { field: 'control', title: 'Control', width: 330, hint: 'A prompt that should not evoke the probes.' },
  { field: 'template', title: 'Template', width: 120, hint: 'A name shared by rows of one form.' },
  { field: 'positions', title: 'Labels', width: 180, hint: 'Tokens counted from 0 without BOS, as in IO: 1, S2: 9.' },
] as const
export type Field = (typeof columns)[number]['field']

const isList = (field: Field) => field === 'answers' || field === 'distractors' || field === 'probes'

/** What is no list of texts and ids is one text, such as a bracket, or a list that is still being typed. */
function readList(text: string): (string | number)[] {
  try {
    return promptRowSchema.shape.answers.unwrap().parse(JSON5.parse(text))
  } catch {
    return [text]
  }
}

function readLabels(text: string): Record<string, number> {
  const entries = text.replace(/^\s*\{|\}\s*$/g, '').split(',')
  return Object.fromEntries(
    entries
      .filter((entry) => entry.trim())
      .map((entry) => {
        const [, label, index] = /^\s*["']?(.+?)["']?\s*[:=]\s*(\d{1,9})\s*$/.exec(entry) ?? []
        if (!label) throw new InputError(`“${entry.trim()}” is no label with a token’s index. Write it as S2: 9.`)
        return [label, Number(index)]
      }),
  )
}

export function cellText(row: PromptRow, field: Field): string {
  const value = row[field] ?? ''
  if (typeof value === 'string') return value
  if (!Array.isArray(value))
    return Object.entries(value)
      .map(([label, index]) => `${label}: ${index}`)
      .join(', ')
  const [only] = value
  return value.length === 1 && typeof only === 'string' && only !== '' && readList(only)[0] === only
    ? only
    : JSON.stringify(value)
}

/** An empty cell leaves its field out, as in a file. */
export function withCell(row: PromptRow, field: Field, text: string): PromptRow {
  if (text === cellText(row, field)) return row
  if (text === '') return { ...row, [field]: field === 'clean' ? '' : undefined }
  if (field === 'positions') return { ...row, positions: readLabels(text) }
  return { ...row, [field]: isList(field) ? readList(text) : field === 'template' ? text.trim() : text }
}

/** As a spreadsheet expects cells on the clipboard. */
export const clipboardText = (cells: string[][]) =>
  cells
    .map((row) => row.map((cell) => (/[\t\n"]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join('\t'))
    .join('\n')
