import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { lensbench } from '../source.js'

const count = 32

/** @type {import('../run.js').Job['prepare']} */
export async function prepare({ folder, checkpoint: { tokenizer, info } }) {
  const { rows } = lensbench.generateTask({ kind: 'task', task: 'ioi', count, seed: 0 }, tokenizer)
  const input = join(folder, 'ioi.jsonl')
  writeFileSync(input, rows.map((row) => JSON.stringify(row)).join('\n'))
  const title = `Patching ${info.layers * info.heads} heads, ${count} ioi prompts`
  return { title, input, args: ['patch', '--prompts', input, '--sites', 'heads'] }
}

/** @type {import('../run.js').Job['answer']} */
export async function answer(output) {
  const { cleanLogitDiff, corruptLogitDiff, recovery } = JSON.parse(output)
  return [cleanLogitDiff, corruptLogitDiff, ...recovery.flat()]
}
