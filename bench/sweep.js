// A layer × column grid of single patches.
import { writeIoi } from './ioi.js'

/** The peer patches one cell in this many. */
const stride = 4

/** @type {<Cell>(grid: Cell[][]) => Cell[]} */
const sampled = (grid) => grid.flatMap((row, layer) => row.filter((_, column) => column % stride === layer % stride))

/** @type {(sites: 'heads' | 'residual', corruption: keyof typeof import('./ioi.js').corruptions) => import('./run.js').Job['prepare']} */
export const sweep = (sites, corruption) => async (setting) => {
  const { layers, heads } = setting.checkpoint.info
  const oneLength = sites === 'residual'
  const { input, count, length } = writeIoi(setting, { count: setting.prompts ?? 32, corruption, oneLength })
  const columns = oneLength ? length : heads
  // The clean and the corrupt run are two more passes.
  const scale = (layers * columns + 2) / (sampled(Array(layers).fill(Array(columns).fill(0))).length + 2)
  const cells = oneLength ? `the stream at ${layers} × ${length} places` : `${layers * heads} heads`
  return {
    title: `Patching ${cells}, ${count} prompts, ${corruption}`,
    input,
    args: ['patch', '--prompts', input, '--sites', sites],
    peers: [
      { job: 'sweep', title: 'model(tokens).logits', settings: { sites, unembed: 'all', stride }, scale },
      { job: 'sweep', title: 'last position only', settings: { sites, unembed: 'last', stride }, scale },
    ],
  }
}

/** @type {import('./run.js').Job['answer']} */
export async function answer(output) {
  const { cleanLogitDiff, corruptLogitDiff, recovery } = JSON.parse(output)
  return [cleanLogitDiff, corruptLogitDiff, ...sampled(recovery)]
}
