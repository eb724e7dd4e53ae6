import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { lensbench } from '../source.js'

/** @type {(tokenizer: import('../../src/main/prompts/tokenizer').Tokenizer, tokens: number) => Promise<string>} */
async function prose(tokenizer, tokens) {
  const { texts } = await lensbench.readCorpus(null, 100)
  const ids = tokenizer.encode(texts.join(' ')).slice(0, tokens - 1)
  return ids.map((id) => tokenizer.token(id).text).join('')
}

/** @type {import('../run.js').Job['prepare']} */
export async function prepare({ folder, tokens, checkpoint: { tokenizer } }) {
  const text = tokens ? await prose(tokenizer, tokens) : 'The Eiffel Tower is in the city of'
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
