import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { writeIoi } from '../ioi.js'

export const families = ['gpt2']

/** @type {import('../run.js').Job['prepare']} */
export async function prepare(setting) {
  const { input, count } = writeIoi(setting, { count: setting.prompts ?? 100 })
  return {
    title: `EAP-IG over all edges, ${count} prompts`,
    input,
    // The circuit has to be scored on something. The peer only ranks the edges, so this is one prompt.
    args: ['discover', '--prompts', input, '--method', 'eap-ig', '--no-curves', '--held-out', firstRowOf(input)],
    peers: [
      {
        job: 'eap-ig',
        title: 'a copy of the input for each head',
        settings: { batch: setting.device === 'cpu' ? 10 : 100 },
      },
    ],
  }
}

/** @param {string} input */
function firstRowOf(input) {
  const path = join(dirname(input), 'one.jsonl')
  writeFileSync(path, readFileSync(input, 'utf8').replace(/\n.*/s, ''))
  return path
}

/** @type {import('../run.js').Job['answer']} */
export const answer = async (output) => JSON.parse(output).edgeScores
