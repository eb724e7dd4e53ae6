import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { packageRoot } from '../../bin/runtime/package.js'
import { lensbench } from '../source.js'

const count = 100

/** @type {import('../run.js').Job['prepare']} */
export async function prepare({ folder, checkpoint: { tokenizer, info } }) {
  const { width, layers } = info
  // The time does not depend on what a map holds, so the identity plus noise stands in for a fit.
  const maps = Array.from({ length: layers - 1 }, (_, layer) => {
    const noise = new lensbench.RandomStream(0, layer).fillNormal(new Float32Array(width * width))
    const data = noise.map((value, at) => value / Math.sqrt(width) + Number(at % (width + 1) === 0))
    return [`J.${layer}`, { shape: [width, width], data }]
  })
  const transport = join(folder, 'compare.safetensors')
  await lensbench.writeSafetensors(transport, Object.fromEntries(maps), {})

  const rows = ['two-step-facts', 'translation']
    .flatMap((name) =>
      readFileSync(join(packageRoot, `resources/prompts/${name}.jsonl`), 'utf8')
        .trim()
        .split('\n'),
    )
    .map((line) => JSON.parse(line))
    .slice(0, count)
    .map(({ clean, control, template, probes }) => ({
      clean,
      control,
      template,
      probes: tokenizer.encode(` ${probes[0]}`).slice(-1),
      transport,
    }))
  const input = join(folder, 'compare.jsonl')
  writeFileSync(input, rows.map((row) => JSON.stringify(row)).join('\n'))
  return {
    title: `Matched comparison, ${count} prompts, 20 draws`,
    input,
    peers: [{ job: 'compare', title: 'batched, with QR for the rotations', settings: {} }],
    args: ['compare', '--prompts', input, '--exact', '--transport', transport],
  }
}

/** @type {import('../run.js').Job['answer']} */
export async function answer(output) {
  const { lanes, contrast, shiftedContrast } = JSON.parse(output)
  return [lanes[0].gain, lanes[1].gain, contrast, shiftedContrast].map(({ value }) => value)
}
