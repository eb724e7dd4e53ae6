// Prompts of the ioi task, in a file for both sides. Each row also has the token position of its labels, for the peers.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { lensbench } from './source.js'

/** @typedef {(row: import('../src/shared/prompts').PromptRow) => string | undefined} Corruption */

/**
 * The task's own corruption changes the second word, so nearly every position has to be computed again. The other is
 * that of TransformerLens's patching demo: the subject's second mention becomes the other name.
 * @satisfies {Record<string, Corruption>}
 */
export const corruptions = {
  'all names changed': ({ corrupt }) => corrupt,
  'second subject swapped': ({ clean, answers = [], distractors = [] }) =>
    clean.replace(new RegExp(`(.*)${distractors[0]}\\b`), `$1${answers[0]}`),
}

/**
 * @param {import('./run.js').Setting} setting
 * @param {{ count: number, corruption?: keyof typeof corruptions, oneLength?: boolean }} options
 */
export function writeIoi({ folder, checkpoint: { tokenizer } }, { count, corruption, oneLength }) {
  const task = lensbench.generateTask(
    { kind: 'task', task: 'ioi', count: oneLength ? 10 * count : count, seed: 0 },
    tokenizer,
  )
  const { prompts } = lensbench.tokenizePrompts(task, tokenizer, { bos: true, purpose: 'circuit' })
  const corrupt = corruptions[corruption ?? 'all names changed']
  const rows = task.rows
    .map((row, index) => ({ ...row, corrupt: corrupt(row), labelled: prompts[index]?.positions }))
    .filter((_, index) => !oneLength || prompts[index]?.clean.length === prompts[0]?.clean.length)
    .slice(0, count)
  const input = join(folder, 'ioi.jsonl')
  writeFileSync(input, rows.map((row) => JSON.stringify(row)).join('\n'))
  return { input, count: rows.length, length: prompts[0]?.clean.length ?? 0 }
}
