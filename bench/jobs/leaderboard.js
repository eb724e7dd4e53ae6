// Circuits like the published one for ioi: its 26 labels, each on a head drawn at random, with every MLP kept.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { packageRoot } from '../../bin/runtime/package.js'
import { writeIoi } from '../ioi.js'
import { lensbench } from '../source.js'

/** Half are listed, and Lensbench draws a random one like each. */
const circuitCount = 20
/** Every circuit costs the peer the same, so it scores only these first ones. */
const peerCount = 4

/** @type {import('../run.js').Job['prepare']} */
export async function prepare(setting) {
  const { layers, heads } = setting.checkpoint.info
  const { input, count } = writeIoi(setting, { count: setting.prompts ?? 100 })
  /** @type {string[]} */
  const published = JSON.parse(readFileSync(join(packageRoot, 'resources/circuits/ioi.json'), 'utf8')).nodes
  const everyHead = Array.from({ length: layers * heads }, (_, at) => `a${Math.floor(at / heads)}.h${at % heads}`)
  const circuits = Array.from({ length: circuitCount / 2 }, (_, draw) => {
    const drawn = new lensbench.RandomStream(0, draw).sample(everyHead)
    const file = join(setting.folder, `circuit-${draw}.json`)
    const nodes = published.map((node, index) => node.replace(/.*@/, `${drawn[index]}@`))
    writeFileSync(file, JSON.stringify({ keepMlps: true, nodes }))
    return file
  })
  const part = { job: 'leaderboard', scale: (2 * circuitCount + 2) / (2 * peerCount + 2) }
  const files = circuits.slice(0, peerCount)
  return {
    title: `Leaderboard, ${circuitCount} circuits, ${count} prompts`,
    input,
    args: ['recover', '--prompts', input, '--random-circuits', '1', '--circuit', ...circuits],
    peers: [
      { ...part, title: 'model(tokens).logits', settings: { files, unembed: 'all' } },
      { ...part, title: 'last position only', settings: { files, unembed: 'last' } },
    ],
  }
}

/** @type {import('../run.js').Job['answer']} */
export async function answer(output) {
  /** @type {import('../../src/shared/results').RecoverResult} */
  const { circuits } = JSON.parse(output)
  return Array.from({ length: peerCount }, (_, draw) =>
    circuits.find(({ name }) => name === `circuit-${draw}`),
  ).flatMap((row) => [row?.logitDiff ?? NaN, row?.kl ?? NaN, row?.patchedRecovery ?? NaN])
}
