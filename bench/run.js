// npm run bench -- [JOB...] [--model M]: time Lensbench and plain PyTorch on the same inputs, and check that they agree.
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

/**
 * A job is `jobs/NAME.js`.
 * @typedef {{ folder: string, checkpoint: import('../src/main/engine/model/checkpoint').Checkpoint }} Setting
 * @typedef {object} Peer
 * @property {string} job the name of its file in `jobs/`, without `.py`
 * @property {string} title
 * @property {object} [settings] without these, it searches for its best
 * @property {number} [scale] the whole job's work over the part that it does
 * @typedef {object} Job
 * @property {(setting: Setting) => Promise<{ title: string, args: string[], input: string, peers: Peer[] }>} prepare
 *   writes the input file for both sides, and gives Lensbench's arguments
 * @property {(output: string, setting: Setting) => Promise<ArrayLike<number>>} answer Lensbench's numbers, in the
 *   order of its peers'
 */

/** Absolute up to 1, and relative above. */
const tolerance = 1e-3
const launcher = join(packageRoot, 'bin/lensbench.js')

/** @type {(ours: ArrayLike<number>, theirs: Float32Array) => number} */
function largestDifference(ours, theirs) {
  if (ours.length !== theirs.length || ours.length === 0) return NaN
  const difference = (/** @type {number} */ value, /** @type {number} */ index) =>
    Math.abs((ours[index] ?? NaN) - value) / Math.max(1, Math.abs(value))
  return theirs.reduce((largest, value, index) => Math.max(largest, difference(value, index)), 0)
}

/** @type {(name: string, model: string, python: string, setting: Setting) => AsyncGenerator<{ cells: string[], note: string, agrees: boolean }>} */
async function* runJob(name, model, python, setting) {
  /** @type {Job} */
  const job = await import(`./jobs/${name}.js`)
  const { title, args, input, peers } = await job.prepare(setting)
  console.error(`${title}: Lensbench…`)
  const ours = await measure(process.execPath, [launcher, ...args, '--model', model, '--device', 'cpu', '--json'])
  const answer = await job.answer(ours.output, setting)
  for (const { job, title: peerTitle, settings, scale = 1 } of peers) {
    console.error(`${title}: PyTorch, ${peerTitle}…`)
    const answerFile = join(setting.folder, `${name}.f32`)
    const order = { job, model, input, answerFile, bos: setting.checkpoint.tokenizer.bos }
    const peer = await runPeer(python, order, settings)
    const difference = largestDifference(answer, new Float32Array(new Uint8Array(readFileSync(answerFile)).buffer))
    const agrees = difference <= tolerance
    const cells = [
      title,
      peerTitle,
      ...[ours.seconds, scale * peer.seconds].map((seconds) => `${seconds.toFixed(1)} s`),
      agrees ? `${((scale * peer.seconds) / ours.seconds).toFixed(2)}x` : 'ANSWERS DIFFER',
      ...[ours, peer].map(({ peakBytes }) => (peakBytes ? `${(peakBytes / 1e9).toFixed(2)} GB` : 'not measured')),
      difference.toExponential(1),
    ]
    const scaled = scale === 1 ? '' : `; its time is scaled up ${scale.toFixed(2)} times`
    yield { cells, note: `${name}: ${peer.description}${scaled}`, agrees }
  }
}

/** @param {string[][]} rows */
function markdownTable(rows) {
  const header = ['Job', 'Peer', 'Ours', 'PyTorch', 'Ratio', 'Our peak', 'Its peak', 'Largest difference']
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column]?.length ?? 0)))
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n')
}

/** @param {string} folder */
async function main(folder) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { model: { type: 'string', default: 'openai-community/gpt2' } },
  })
  const jobs = readdirSync(join(packageRoot, 'bench/jobs')).flatMap((file) => file.match(/.*(?=\.js$)/) ?? [])
  const unknown = positionals.find((name) => !jobs.includes(name))
  if (unknown) throw new SetupError(`There is no job "${unknown}". Choose from: ${jobs.join(', ')}.`)
  const model = existsSync(values.model) ? resolve(values.model) : values.model

  // Installing, building and downloading happen once, before any clock starts.
  const python = findPeerPython()
  buildIfStale()
  await measure(process.execPath, [launcher, '--help'])
  const checkpoint = await lensbench.openCheckpoint(model, { signal: new AbortController().signal, report() {} })

  const results = []
  for (const name of positionals.length > 0 ? positionals : jobs) {
    for await (const result of runJob(name, model, python, { folder, checkpoint })) results.push(result)
  }
  const hardware = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${(totalmem() / 1e9).toFixed(0)} GB, ${type()}`
  console.log(`${values.model} in float32 on ${hardware}, Node ${process.versions.node}\n`)
  console.log(markdownTable(results.map(({ cells }) => cells)))
  console.log('\nLensbench is timed as a whole process, PyTorch without its imports and loading.')
  for (const { note } of results) console.log(note)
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
