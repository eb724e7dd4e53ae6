import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { lensbench } from '../source.js'

const transportFile = 'jacobian.safetensors'

/** @type {import('../run.js').Job['prepare']} */
export async function prepare({ folder }) {
  const { texts } = await lensbench.readCorpus(null, 1)
  const input = join(folder, 'corpus.jsonl')
  writeFileSync(input, JSON.stringify({ text: texts[0] }))
  const args = ['fit', 'jacobian', '--corpus', input, '--sequences', '1', '--out', join(folder, transportFile)]
  const peers = [{ job: 'jacobian', title: 'batched backward passes' }]
  return { title: 'Jacobian fit, one sequence of 128 tokens', input, args, peers }
}

/** @type {import('../run.js').Job['answer']} */
export async function answer(_, { folder, checkpoint: { info } }) {
  const { tensors } = await lensbench.openSafetensors(join(folder, transportFile))
  const size = info.width ** 2
  const values = new Float32Array((info.layers - 1) * size).fill(NaN)
  for (let layer = 0; layer < info.layers - 1; layer++) {
    const tensor = tensors.get(`J.${layer}`)
    if (tensor) values.set(await lensbench.readFloats(tensor), layer * size)
  }
  return values
}
