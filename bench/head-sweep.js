// Patching every head, on 32 prompts of the ioi task.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { lensbench } from './source.js'

const count = 32
/** The peer patches one head in this many. */
const stride = 4

/** @type {<Cell>(grid: Cell[][]) => Cell[]} */
const sampled = (grid) => grid.flatMap((row, layer) => row.filter((_, head) => head % stride === layer % stride))

/** @type {(corruption: string, corrupt: (row: import('../src/shared/prompts').PromptRow) => string | undefined) => import('./run.js').Job['prepare']} */
export const headSweep =
  (corruption, corrupt) =>
  async ({ folder, checkpoint: { tokenizer, info } }) => {
    const { rows } = lensbench.generateTask({ kind: 'task', task: 'ioi', count, seed: 0 }, tokenizer)
    const input = join(folder, 'ioi.jsonl')
    writeFileSync(input, rows.map((row) => JSON.stringify({ ...row, corrupt: corrupt(row) })).join('\n'))
    const heads = info.layers * info.heads
    // The clean and the corrupt run are two more passes.
    const scale = (heads + 2) / (sampled(Array(info.layers).fill(Array(info.heads).fill(0))).length + 2)
    return {
      title: `Patching ${heads} heads, ${count} ioi prompts, ${corruption}`,
      input,
      args: ['patch', '--prompts', input, '--sites', 'heads'],
      peers: [
        { job: 'heads', title: 'model(tokens).logits', settings: { unembed: 'all', stride }, scale },
        { job: 'heads', title: 'logits of the last position only', settings: { unembed: 'last', stride }, scale },
      ],
    }
  }

/** @type {import('./run.js').Job['answer']} */
export async function answer(output) {
  const { cleanLogitDiff, corruptLogitDiff, recovery } = JSON.parse(output)
  return [cleanLogitDiff, corruptLogitDiff, ...sampled(recovery)]
}
