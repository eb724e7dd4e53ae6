// npm run bench -- [JOB...] [--model M | --random SHAPE] [--device D] [--prompts N] [--tokens N]
// Times Lensbench and plain PyTorch on the same inputs, and checks that they agree.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { availableParallelism, cpus, tmpdir, totalmem, type } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { buildIfStale } from '../bin/runtime/build.js'
import { packageRoot } from '../bin/runtime/package.js'
import { SetupError } from '../bin/runtime/setup-error.js'
import { measure } from './measure.js'
import { findPeerPython, runPeer } from './peer.js'
import { lensbench } from './source.js'
import { markdownTable } from './table.js'

/**
 * A job is `jobs/NAME.js`.
 * @typedef {object} Setting
 * @property {string} folder
 * @property {string} model
 * @property {string} device
 * @property {number | null} prompts how many, in place of the job's own number
 * @property {number | null} tokens the length of the lens's prompt, in place of its own
 * @property {import('../src/main/engine/model/checkpoint').Checkpoint} checkpoint
 * @typedef {object} Peer
 * @property {string} job the name of its file in `jobs/`, without `.py`
 * @property {string} title
 * @property {object} [settings] without these, it searches for its best
 * @property {number} [scale] the whole job's work over the part that it does
 * @property {boolean} [fromLaunch] whether its imports and loading count
 * @typedef {object} Job
 * @property {string[]} [families] those that its peer is written for, unless that is all
 * @property {(setting: Setting) => Promise<{ title: string, args: string[], input: string, peers: Peer[] }>} prepare
 *   writes the input file for both sides, and gives Lensbench's arguments
 * @property {(output: string, setting: Setting) => Promise<ArrayLike<number>>} answer Lensbench's numbers, in the
 *   order of its peers'
 */

/** Absolute up to 1, and relative above. */
const tolerance = 1e-3
const launcher = join(packageRoot, 'bin/lensbench.js')

const inSeconds = (/** @type {number} */ seconds) => `${seconds.toFixed(1)} s`
const inGigabytes = (/** @type {number} */ bytes) => (bytes ? `${(bytes / 1e9).toFixed(2)} GB` : 'not measured')

/** @type {(ours: ArrayLike<number>, theirs: Float32Array) => number} */
function largestDifference(ours, theirs) {
  if (ours.length !== theirs.length || ours.length === 0) return NaN
  const difference = (/** @type {number} */ value, /** @type {number} */ index) =>
    Math.abs((ours[index] ?? NaN) - value) / Math.max(1, Math.abs(value))
  return theirs.reduce((largest, value, index) => Math.max(largest, difference(value, index)), 0)
}

/** @type {(name: string, python: string, setting: Setting) => AsyncGenerator<{ row: Record<string, string>, notes: string[], agrees: boolean }>} */
async function* runJob(name, python, setting) {
  const { model, device, folder, checkpoint } = setting
  /** @type {Job} */
  const job = await import(`./jobs/${name}.js`)
  if (job.families && !job.families.includes(checkpoint.info.family))
    return console.error(`${name} is left out: its peer is for ${job.families.join(', ')}.`)
  const { title, args, input, peers } = await job.prepare(setting)
  console.error(`${title}: Lensbench…`)
  const profile = join(folder, `${name}.profile.json`)
  const line = [launcher, ...args, '--model', model, '--device', device, '--json']
  const ours = await measure(process.execPath, line, { LENSBENCH_PROFILE: profile })
  const answer = await job.answer(ours.output, setting)
  const work = JSON.parse(readFileSync(profile, 'utf8'))
  for (const { job, title: peerTitle, settings, scale = 1, fromLaunch } of peers) {
    console.error(`${title}: PyTorch, ${peerTitle}…`)
    const answerFile = join(folder, `${name}.f32`)
    const peer = await runPeer(
      python,
      { job, model, device, input, answerFile, bos: checkpoint.tokenizer.bos },
      settings,
    )
    const difference = largestDifference(answer, new Float32Array(new Uint8Array(readFileSync(answerFile)).buffer))
    const agrees = difference <= tolerance
    const seconds = scale * peer.seconds + (fromLaunch ? peer.startSeconds : 0)
    const row = {
      Job: title,
      Peer: peerTitle,
      Ours: inSeconds(ours.seconds),
      PyTorch: inSeconds(seconds),
      Ratio: agrees ? `${(seconds / ours.seconds).toFixed(2)}x` : 'ANSWERS DIFFER',
      'Its start': inSeconds(peer.startSeconds),
      'Our GFLOP/s': (work.productFlops / ours.seconds / 1e9).toFixed(0),
      'Our peak': inGigabytes(ours.peakBytes),
      'Its peak': inGigabytes(peer.peakBytes),
      'Largest difference': difference.toExponential(1),
    }
    const notes = [peer.versions, `${name}: ${JSON.stringify(work)}`]
    if (!settings) notes.push(`${name}: the peer chose ${JSON.stringify(peer.settings)}`)
    if (scale !== 1) notes.push(`${name}: the peer's time is scaled up ${scale.toFixed(2)} times`)
    console.error(Object.values(row).slice(2).join(', '))
    yield { row, notes, agrees }
  }
}

/** @param {string} folder */
async function main(folder) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      model: { type: 'string', default: 'openai-community/gpt2' },
      random: { type: 'string' },
      device: { type: 'string', default: 'cpu' },
      prompts: { type: 'string' },
      tokens: { type: 'string' },
    },
  })
  const jobs = readdirSync(join(packageRoot, 'bench/jobs')).flatMap((file) => file.match(/.*(?=\.js$)/) ?? [])
  const unknown = positionals.find((name) => !jobs.includes(name))
  if (unknown) throw new SetupError(`There is no job "${unknown}". Choose from: ${jobs.join(', ')}.`)

  // Installing, building, downloading and checking the devices happen once, before any clock starts.
  const python = findPeerPython()
  buildIfStale()
  await measure(process.execPath, [launcher, 'devices'])
  const model = values.random ? join(folder, 'model') : existsSync(values.model) ? resolve(values.model) : values.model
  if (values.random)
    await measure(process.execPath, [join(packageRoot, 'scripts/random-model.js'), values.random, model])
  const checkpoint = await lensbench.openCheckpoint(model, { signal: new AbortController().signal, report() {} })
  const sizes = { prompts: Number(values.prompts) || null, tokens: Number(values.tokens) || null }
  const setting = { folder, model, checkpoint, device: values.device, ...sizes }

  const results = []
  for (const name of positionals.length > 0 ? positionals : jobs) {
    for await (const result of runJob(name, python, setting)) results.push(result)
  }
  const hardware = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${(totalmem() / 1e9).toFixed(0)} GB, ${type()}`
  const subject = values.random ? `Random weights in the shape of ${values.random}` : values.model
  console.log(`${subject}, in float32, on ${values.device}. ${hardware}, Node ${process.versions.node}\n`)
  console.log(markdownTable(results.map(({ row }) => row)))
  console.log('\nLensbench is timed as a whole process, PyTorch without its start: its imports and loading.')
  for (const note of new Set(results.flatMap(({ notes }) => notes))) console.log(note)
  return results.every(({ agrees }) => agrees)
}

const folder = mkdtempSync(join(tmpdir(), 'lensbench-bench-'))
try {
  process.exitCode = (await main(folder)) ? 0 : 1
} catch (error) {
  if (!(error instanceof SetupError)) throw error
  console.error(`bench: ${error.message}`)
  process.exitCode = 1
} finally {
  rmSync(folder, { recursive: true })
}
