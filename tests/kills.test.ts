// Commands are killed at seeded moments. `npm run test:kills` makes 200 kills, with those of e2e/kills.spec.ts.
import { spawn } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { RandomStream } from '../src/main/random/stream'
import { startMockHub } from './mock-hub'
import { launch, launcher, useCommandLine } from './support/command-line'
import { plantedTransport } from './support/planted-lens'
import { expectSoundProject } from './support/project-check'
import { differences, readTensors } from './support/reference-match'
import { useScratch } from './support/scratch'

const killsOfEach = Number(process.env.LENSBENCH_KILLS ?? 1)
const folder = useScratch().copyOf('tiny-gpt2')
const lensbench = useCommandLine()
const file = (...names) => join(folder, ...names)
const sha256 = (...names) => hash('sha256', readFileSync(file(...names)))

async function succeed(...args) {
  const { code, stdout, stderr } = await lensbench(folder, [...args, '--json'])
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}

let hub
beforeAll(async () => {
  hub = await startMockHub({ 'lab/tiny': { folder: file('model') } })
  hub.faults.pauseMs = 10
  vi.stubEnv('HF_ENDPOINT', hub.url)
  vi.stubEnv('HF_HUB_OFFLINE', '')
  vi.stubEnv('HF_HUB_CACHE', file('made/out'))
  writeFileSync(file('long.jsonl'), readFileSync(file('corpus.jsonl'), 'utf8').repeat(4))
  // Wide enough for a kill to land inside their writing.
  for (const [name, bias] of [['wide'], ['wide-tuned', (at) => at]]) {
    mkdirSync(file(name))
    await plantedTransport(file(name), 768, (row, column) => row - column, bias)
  }
  await succeed('transport', 'export', 'wide/planted.safetensors', '--out', 'wide.pt')
  await succeed(...fit('jacobian').with(-1, 'first.safetensors'))
  await succeed('project', 'pack', '--project', 'study', '--out', 'study.lensbench')
})
afterAll(() => hub.close())

const stored = ['--model', 'model', '--device', 'cpu', '--project', 'study']
const out = ['--out', 'made/out']
const corpus = ['--corpus', 'long.jsonl', '--tokens', '40', '--skip-first', '4', '--checkpoint-seconds', '0']
const fit = (kind) => ['fit', kind, ...stored, ...corpus, ...out]
const tensors = () => readTensors(file('made/out'))
const asTransport = async () => (await succeed('transport', 'show', 'made/out')).layers
const kindsIn = (project) => expectSoundProject(file(project)).map(({ kind }) => kind)
const weights = () => `made/out/models--lab--tiny/snapshots/${hub.commitOf('lab/tiny')}/model.safetensors`

/** `read` gives what a command made, once the file that `finished` names is there. */
const commands = {
  'a Jacobian fit': { args: fit('jacobian'), read: tensors },
  'a tuned fit': { args: fit('tuned'), read: tensors },
  'a run': {
    args: ['discover', ...stored, '--prompts', 'prompts.jsonl', '--method', 'top-k', '--no-curves', ...out],
    read: () => JSON.parse(readFileSync(file('made/out'), 'utf8')),
  },
  'an import': { args: ['transport', 'import', 'wide.pt', ...out], read: () => sha256('made/out') },
  'an export': { args: ['transport', 'export', 'wide/planted.safetensors', ...out], read: asTransport },
  'the export of a folder': {
    args: ['transport', 'export', 'wide-tuned/planted.safetensors', ...out],
    finished: () => 'made/out/config.json',
    read: asTransport,
  },
  packing: {
    args: ['project', 'pack', '--project', 'study', ...out],
    read: () => succeed('project', 'unpack', 'made/out', '--project', 'made/again').then(() => kindsIn('made/again')),
  },
  unpacking: {
    args: ['project', 'unpack', 'study.lensbench', '--project', 'made/out'],
    read: () => kindsIn('made/out'),
  },
  'a download': { args: ['models', 'download', 'lab/tiny'], finished: weights, read: () => sha256(weights()) },
}

const victims = {
  command: (pid) => pid,
  engine: (pid) => Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')) || pid,
  both: (pid) => -pid,
}

function clear() {
  for (const name of ['made', '../home/imports']) rmSync(file(name), { recursive: true, force: true })
  mkdirSync(file('made'))
}

/** Half of the kills come at a time, and half at a change on the disk, since writing takes little of the time. */
async function runAndKill(args, victim, moment) {
  const child = spawn(process.execPath, [launcher, ...args], { cwd: folder, detached: true })
  child.stdout.resume()
  child.stderr.resume()
  let changes = 0
  const kill = () => child.exitCode === null && child.signalCode === null && process.kill(victims[victim](child.pid), 9)
  const timer = moment.milliseconds && setTimeout(kill, moment.milliseconds)
  const watchers = ['made', 'study'].map((name) => watch(file(name), () => ++changes === moment.changes && kill()))
  // The engine shares the command's standard error, so this also waits for it to end.
  const [code] = await once(child, 'close')
  clearTimeout(timer)
  for (const watcher of watchers) watcher.close()
  return { code, changes }
}

describe.skipIf(process.platform !== 'linux').each(Object.entries(commands))('%s', (name, command) => {
  const { args, read, finished = () => 'made/out' } = command
  let expected, whole
  beforeAll(async () => {
    clear()
    const start = performance.now()
    const { code, changes } = await runAndKill(args, 'both', {})
    expect(code).toBe(0)
    whole = { milliseconds: performance.now() - start, changes }
    expected = await read()
  })

  test.for([...Array(killsOfEach).keys()])('survives kill %i', async (trial) => {
    const random = new RandomStream(trial, 'kill', name)
    const before = expectSoundProject(file('study'))
    // A command may finish before its moment comes. That is no kill, so it is tried again.
    for (let code = 0; code === 0;) {
      clear()
      const by = random.pick(['milliseconds', 'changes'])
      const moment = { [by]: Math.ceil(random.uniform() * whole[by]) }
      ;({ code } = await runAndKill(args, random.pick(Object.keys(victims)), moment))
    }

    const { runs } = await succeed('runs', '--project', 'study')
    const after = expectSoundProject(file('study'))
    expect([after.length, after.slice(0, before.length)]).toEqual([runs.length, before])
    // What it left under the finished name must be whole. If it left nothing, the same command must finish the work.
    if (!existsSync(file(finished()))) {
      const { code, stderr } = await launch(folder, args)
      expect(code, stderr).toBe(0)
    }
    expect(differences(await read(), expected).slice(0, 5)).toEqual([])
  })
})
