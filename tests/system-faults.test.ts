// What the machine may do to a command. Each gets a message with its remedy, and what was there stays as it was.
import { spawnSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { Engine } from '../src/main/workbench/engine'
import { editConfig } from './model-folder'
import { rawSafetensors, readRaw } from './raw-safetensors'
import { launch, launcher, useCommandLine } from './support/command-line'
import { hasNamespaces } from './support/namespace'
import { expectSoundProject } from './support/project-check'
import { differences, readTensors } from './support/reference-match'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()
const original = scratch.copyOf('tiny-gpt2')

const model = ['--model', 'model', '--device', 'cpu']
const project = ['--project', 'disk/study']
const lens = ['lens', ...model, '--prompt', 'When Cleo and Jon', '--transport', 'jacobian.safetensors', ...project]
const fit = (kind, tokens = '40') => [
  'fit',
  kind,
  ...model,
  '--corpus',
  'corpus.jsonl',
  '--tokens',
  tokens,
  '--skip-first',
  '4',
]
const out = ['--out', 'disk/out']

beforeAll(async () => {
  expect((await lensbench(original, lens)).code).toBe(0)
  writeFileSync(join(original, 'disk/out'), 'earlier')
  writeFileSync(join(original, 'plain.json'), '{"nodes": ["a0.h1"]}')
})

function copy() {
  const folder = scratch.folder()
  cpSync(original, folder, { recursive: true })
  return folder
}

function expectNothingLost(folder, disk = 'disk') {
  expect(readdirSync(join(folder, disk)).sort()).toEqual(['out', 'study'])
  expect(readFileSync(join(folder, disk, 'out'), 'utf8')).toBe('earlier')
  expect(expectSoundProject(join(folder, disk, 'study'))).toEqual(expectSoundProject(join(original, 'disk/study')))
}

/** Runs a command with `disk` as a small file system of its own, whose last state is left in `after`. */
function onOwnDisk(folder, spoil, args) {
  const script = `mv disk before && mkdir disk && mount -t tmpfs -o size=1m none disk && cp -r before/. disk && ${spoil}
    "$@"; code=$?; cp -r disk after; rm -f after/filler; exit $code`
  const line = ['-rm', 'sh', '-c', script, 'sh', process.execPath, launcher, ...args]
  return spawnSync('unshare', line, { cwd: folder, encoding: 'utf8' })
}

describe.skipIf(!hasNamespaces).each([
  // One page is left, so a write begins well and then comes up short.
  [
    'a full disk',
    'cat /dev/zero > disk/filler 2> /dev/null; truncate -s -4096 disk/filler',
    /is full\. Free some space/,
  ],
  ['a read-only disk', 'mount -o remount,ro disk', /Change its permissions/],
])('%s', (_, spoil, message) => {
  test.each([
    ['a stored run', lens],
    ['a Jacobian fit', [...fit('jacobian'), ...out]],
    ['a checkpoint', [...fit('tuned'), '--checkpoint-seconds', '0', ...out]],
    ['a circuit', ['circuit', 'plain.json', '--format', 'mib', '--model', 'model', ...out]],
    ['an export', ['transport', 'export', 'jacobian.safetensors', ...out]],
    ['a pack', ['project', 'pack', ...project, ...out]],
  ])('refuses %s', (_, args) => {
    const folder = copy()
    const { status, stderr } = onOwnDisk(folder, spoil, args)
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
    expectNothingLost(folder, 'after')
  })

  test('can still be read', () => {
    expect(onOwnDisk(copy(), spoil, ['runs', '1', ...project]).stdout).toContain('When Cleo and Jon')
  })
})

test('a moved model is named, and the run repeats from its new place', async () => {
  const folder = copy()
  renameSync(join(original, 'model'), join(original, 'moved'))
  const { code, stderr } = await lensbench(folder, ['rerun', '1', ...project])
  renameSync(join(original, 'moved'), join(original, 'model'))
  expect([code, stderr]).toEqual([2, expect.stringContaining(join(original, 'model'))])
  expectNothingLost(folder)
  expect((await lensbench(folder, ['rerun', '1', ...project, '--model', 'model'])).code).toBe(0)
})

test('a deleted transport file is named, its runs still read, and a copy takes its place', async () => {
  const folder = copy()
  rmSync(join(folder, 'disk/study/transports'), { recursive: true })
  for (const args of [
    ['rerun', '1'],
    ['project', 'pack', ...out],
  ]) {
    const { code, stderr } = await lensbench(folder, [...args, ...project])
    expect([code, stderr]).toEqual([2, expect.stringMatching(/transports\/\w{64}\.safetensors/)])
  }
  expect((await lensbench(folder, ['runs', '1', ...project])).stdout).toContain('When Cleo and Jon')
  expect((await lensbench(folder, lens)).code).toBe(0)
  expect(expectSoundProject(join(folder, 'disk/study'))).toHaveLength(2)
})

test.skipIf(process.platform !== 'linux')('an engine that the system refuses memory says so', async () => {
  const folder = copy()
  const engine = new Engine()
  const engines = () => readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, 'utf8').trim().split(' ')
  const others = engines()
  expect((await lensbench(folder, ['lens', ...model, '--prompt', 'When'], { engine })).code).toBe(0)
  const pid = engines().find((each) => !others.includes(each))
  const kibibytes = Number(/VmData:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1])
  spawnSync('prlimit', ['--pid', pid, `--data=${1024 * kibibytes + 2e8}`])

  inflate(folder)
  const { code, stderr } = await lensbench(folder, lens, { engine })
  engine.stop()
  expect([code, stderr]).toEqual([1, expect.stringMatching(/memory r[au]ns? out: .*smaller model/i)])
  expectNothingLost(folder)
})

/** Gives the folder's model a vocabulary of 800 MB, in a sparse file. */
function inflate(folder) {
  const vocabulary = 6_250_000
  const path = join(folder, 'model/model.safetensors')
  editConfig(join(folder, 'model'), { vocab_size: vocabulary })
  const { 'transformer.wte.weight': embedding, ...tensors } = readRaw(path)
  const shape = [vocabulary, embedding.shape[1]]
  const missing = 4 * shape[0] * shape[1]
  const bytes = rawSafetensors(
    { ...tensors, 'transformer.wte.weight': { dtype: 'F32', shape, bytes: Buffer.alloc(0) } },
    missing,
  )
  writeFileSync(path, bytes)
  truncateSync(path, bytes.length + missing)
}

test('fits that share an --out do not mix', async () => {
  const folder = copy()
  const fits = [fit('jacobian'), fit('jacobian', '24'), fit('tuned')].map((args) => [
    ...args,
    '--checkpoint-seconds',
    '0',
  ])
  const outcomes = await Promise.all(fits.map((args) => launch(folder, [...args, ...out])))
  expect(outcomes.map(({ code, stderr }) => code && stderr)).toEqual([0, 0, 0])
  const matches = []
  for (const args of fits) {
    await lensbench(folder, [...args, '--out', 'alone'])
    matches.push(differences(...['disk/out', 'alone'].map((name) => readTensors(join(folder, name)))).length === 0)
  }
  expect(matches.filter(Boolean)).toHaveLength(1)
})
