import { writeFileSync } from 'node:fs'
import { join } from 'node:path'

const text = 'The Eiffel Tower is in the city of'

/** @type {import('../run.js').Job['prepare']} */
export async function prepare({ folder }) {
  const input = join(folder, 'prompt.jsonl')
  writeFileSync(input, JSON.stringify({ text }))
  const peers = [{ job: 'launch', title: 'a whole process', settings: {}, fromLaunch: true }]
  return { title: 'From launch to the first lens', input, args: ['lens', '--prompt', text], peers }
}

/** @type {import('../run.js').Job['answer']} */
export async function answer(output) {
  /** @type {import('../../src/shared/results').LensResult} */
  const { lanes } = JSON.parse(output)
  return lanes[0]?.layers.flatMap(({ positions }) => positions.map(({ top }) => top[0]?.prob ?? NaN)) ?? []
}
