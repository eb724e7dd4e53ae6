// The peer takes the very same steps, so both must end at the same held-out KL.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { lensbench } from '../source.js'

const sequences = 10

/** @type {import('../run.js').Job['prepare']} */
export async function prepare({ folder, checkpoint: { tokenizer } }) {
  const corpus = await lensbench.readCorpus(null, sequences)
  const request = lensbench.runRequestSchema.parse({ kind: 'fit', transport: 'tuned', model: '-', corpus, out: '-' })
  if (request.kind !== 'fit') throw new Error('Not a fit')
  const usable = corpus.texts.map((text) => lensbench.encodeText(tokenizer, text, true).slice(0, request.tokens))
  const input = join(folder, 'schedule.jsonl')
  writeFileSync(input, JSON.stringify({ ...lensbench.schedule(usable, request), skip: request.skipFirst }))
  return {
    title: `Tuned lens, ${sequences} sequences`,
    input,
    args: ['fit', 'tuned', '--sequences', String(sequences), '--out', join(folder, 'tuned.safetensors')],
    peers: [{ job: 'tuned', title: 'the same steps, with autograd', settings: {} }],
  }
}

/** @type {import('../run.js').Job['answer']} */
export const answer = async (output) => JSON.parse(output).transport.fit.training.curve.at(-1).kl
