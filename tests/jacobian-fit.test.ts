// However a fit is split up or interrupted, it is the same fit. tests/reference.test.ts checks that one against PyTorch.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { launcher, useCommandLine } from './support/command-line'
import { readTensors } from './support/reference-match'
import { useScratch } from './support/scratch'

const folder = useScratch().copyOf('tiny-gpt2')
const lensbench = useCommandLine()

const words = 'When Cleo and Jon walked to the school , Jon handed a map to'.split(' ')
const textAt = (place) => Array.from({ length: 12 + (place % 7) }, (_, at) => words[(place * at + at) % 13]).join(' ')
// The third is too short to use, so shards have unequal weights.
const texts = Array.from({ length: 2000 }, (_, place) => (place === 2 ? 'When' : textAt(place + 1)))
writeFileSync(join(folder, 'texts.txt'), texts.join('\n'))

const settings = ['--model', 'model', '--corpus', 'texts.txt', '--tokens', '40', '--skip-first', '4', '--device', 'cpu']
const fitArgs = (sequences, out, ...more) => [
  'fit',
  'jacobian',
  ...settings,
  '--sequences',
  `${sequences}`,
  '--out',
  out,
  ...more,
]

async function json(args) {
  const { code, stdout, stderr } = await lensbench(folder, [...args, '--json'])
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}
const fit = (...args) => json(fitArgs(...args))
const refusal = async (args) => {
  const { code, stderr } = await lensbench(folder, args)
  expect(code, stderr).toBe(2)
  return stderr
}
const valuesOf = (file) => Object.values(readTensors(join(folder, file))).flatMap(({ values }) => values)
const checkpoints = (out) => readdirSync(folder).filter((name) => name.startsWith(out) && name.endsWith('.checkpoint'))

function expectSameFit([file, result], [otherFile, other]) {
  const expected = valuesOf(otherFile)
  expect(Math.max(...valuesOf(file).map((value, place) => Math.abs(value - expected[place])))).toBeLessThan(1e-5)
  const { halves, ...counts } = other.transport.fit
  expect(result.transport.fit).toMatchObject(counts)
  expect(result.transport.fit.halves).toEqual(
    halves.map(({ layer, cosine, relativeDifference }) => ({
      layer,
      cosine: expect.closeTo(cosine, 5),
      relativeDifference: expect.closeTo(relativeDifference, 5),
    })),
  )
}

let whole
beforeAll(async () => void (whole = ['whole', await fit(8, 'whole')]))

describe('shards', () => {
  const shards = ['shard1', 'shard2', 'shard3']
  beforeAll(async () => {
    for (const [place, out] of shards.entries()) await fit(8, out, '--shard', `${place + 1}/3`)
  })

  test('merge, in any order, to the whole fit', async () => {
    const merged = await json(['merge', ...shards.toReversed(), '--out', 'merged', '--project', 'study'])
    expect(merged).toMatchObject({ sequences: 7, skipped: 1 })
    expectSameFit(['merged', merged], whole)
    expect(readdirSync(join(folder, 'study/transports'))).toEqual([`${merged.transport.hash}.safetensors`])
  })

  test('one with no usable sequence weighs nothing', async () => {
    for (const index of [1, 2, 3]) await fit(3, `of3-${index}`, '--shard', `${index}/3`)
    const merged = await json(['merge', 'of3-1', 'of3-2', 'of3-3', '--out', 'of3'])
    expectSameFit(['of3', merged], ['three', await fit(3, 'three')])
  })

  test('missing and overlapping ones are named', async () => {
    expect(await refusal(['merge', 'shard2', '--out', 'x'])).toContain('Missing shards: 1/3, 3/3')
    expect(await refusal(['merge', ...shards, 'shard2', '--out', 'x'])).toContain('both are shard 2/3')
    expect(await refusal(['merge', ...shards, 'whole', '--out', 'x'])).toContain('whole is not a shard')
  })

  test.each([
    [['--tokens', '30'], '30 tokens a sequence, not 40'],
    [['--no-bos'], 'BOS off'],
    [['--sequences', '9'], '9 sequences'],
    [['--shard', '3/4'], '4 shards'],
    [['--corpus', 'corpus.jsonl', '--sequences', '3'], 'does not belong'],
    [['--model', join(import.meta.dirname, 'fixtures/tiny-gpt2-scaled/model')], 'another model'],
  ])('one fitted with %j is refused', async (change, cause) => {
    await fit(8, 'odd', '--shard', '3/3', ...change)
    expect(await refusal(['merge', 'shard1', 'shard2', 'odd', '--out', 'x'])).toContain(cause)
  })
})

test('an extended fit is the whole fit', async () => {
  await fit(5, 'first')
  const extended = await fit(8, 'first', '--extend', 'first')
  expect(extended.resumedFrom).toBe(5)
  expectSameFit(['first', extended], whole)
  expect(await refusal(fitArgs(9, 'x', '--extend', 'first', '--skip-first', '3'))).toContain(
    'first 4 positions skipped',
  )
})

test('a killed fit leaves its --out alone, and resumes to the whole fit, but not under other settings', async () => {
  writeFileSync(join(folder, 'killed'), 'earlier')
  const args = fitArgs(150, 'killed', '--checkpoint-seconds', '0')
  const child = spawn(process.execPath, [launcher, ...args], { cwd: folder, stdio: 'ignore', detached: true })
  await vi.waitUntil(() => checkpoints('killed').length > 0, { timeout: 60_000, interval: 5 })
  process.kill(-child.pid, 'SIGKILL')
  await once(child, 'close')
  expect(readFileSync(join(folder, 'killed'), 'utf8')).toBe('earlier')

  expect((await fit(150, 'killed', '--tokens', '8')).resumedFrom).toBe(0)
  const resumed = await json(args)
  expect(resumed.resumedFrom).toBeGreaterThan(0)
  expectSameFit(['killed', resumed], ['unbroken', await fit(150, 'unbroken')])
  expect(checkpoints('killed')).toEqual([])
})

test('the agreement of the halves is that of real halves, over every way of halving', async () => {
  const single = []
  for (const index of [1, 2, 4, 5]) {
    await fit(5, 'single', '--shard', `${index}/5`)
    single.push(readTensors(join(folder, 'single'))['J.0'].values)
  }
  const dot = (a, b) => a.reduce((sum, value, place) => sum + value * b[place], 0)
  const mean = (...picks) =>
    single[0].map((_, at) => picks.reduce((sum, pick) => sum + single[pick][at], 0) / picks.length)
  const halvings = [
    [mean(0, 1), mean(2, 3)],
    [mean(0, 2), mean(1, 3)],
    [mean(0, 3), mean(1, 2)],
  ]
  const average = (figure) => halvings.reduce((sum, [a, b]) => sum + figure(a, b), 0) / 3
  const [product, square] = [average(dot), average((a, b) => (dot(a, a) + dot(b, b)) / 2)]
  const all = mean(0, 1, 2, 3)

  const [found] = (await fit(5, 'five')).transport.fit.halves
  expect(found.cosine).toBeCloseTo(product / square, 5)
  expect(found.relativeDifference).toBeCloseTo(Math.sqrt((2 * (square - product)) / dot(all, all)), 5)
})

test('--stop-at ends at the first count that has converged, or flags that none did', async () => {
  const worst = ({ transport }) => Math.max(...transport.fit.halves.map((own) => own.relativeDifference))
  const goal = 0.8 * worst(await fit(21, 'x'))
  const stopped = await fit(200, 'x', '--stop-at', `${goal}`)
  expect(worst(stopped)).toBeLessThanOrEqual(goal)
  expect(worst(await fit(stopped.sequences + stopped.skipped - 1, 'x'))).toBeGreaterThan(goal)
  expect((await fit(21, 'x', '--stop-at', `${goal}`)).flags).toMatchObject([{ code: 'not-converged' }])
})
