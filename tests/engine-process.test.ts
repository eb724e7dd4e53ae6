import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { getPriority } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'
import { afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { InputError } from '@shared/failure'
import { Engine } from '../src/main/engine/process/client'
import { useScratch } from './support/scratch'

const outDir = useScratch().folder()
const script = join(outDir, 'engine.mjs')
let engine

beforeAll(() =>
  build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: { '@shared': join(import.meta.dirname, '../src/shared') } },
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, 'support/scripted-engine.ts'),
      outDir,
      rollupOptions: { output: { entryFileNames: 'engine.mjs' } },
    },
  }),
)
beforeEach(() => void (engine = new Engine({ script })))
afterEach(() => engine.stop())

const pid = async () => (await engine.call('identify')).pid

/** Start a call, and wait until the engine is in it. */
async function begin(name) {
  const controller = new AbortController()
  const { promise: started, resolve: report } = Promise.withResolvers()
  const ending = engine.call(name, null, { signal: controller.signal, report }).catch((error) => error)
  await started
  return { ending, cancel: () => controller.abort() }
}

test("beside a window it gives way, and for a command it keeps its owner's priority", async () => {
  expect(getPriority(await pid())).toBe(getPriority())
  engine.stop()
  engine = new Engine({ script, besideWindow: true })
  expect(getPriority(await pid())).toBeGreaterThanOrEqual(10)
})

test('values cross unchanged, and usage reporting is off', async () => {
  const value = { numbers: new Float32Array([1.5, NaN]), missing: undefined, limit: -Infinity }
  expect(await engine.call('echo', value)).toStrictEqual(value)
  expect((await engine.call('identify')).telemetry).toBe('1')
})

test('errors keep their kind', async () => {
  const refusal = await engine.call('refuse').catch((error) => error)
  expect(refusal).toBeInstanceOf(InputError)
  expect(refusal.message).toBe('Row 3 is bad. Mend it.')
  const crash = await engine.call('crash').catch((error) => error)
  expect(crash).not.toBeInstanceOf(InputError)
  expect(crash.stack).toMatch(/RangeError: Out of range[^]*engine\.mjs/)
})

test('a lost device fails its call, and the next call gets a new engine', async () => {
  const before = await pid()
  await expect(engine.call('loseDevice')).rejects.toThrow('The device is lost.')
  expect(await pid()).not.toBe(before)
})

test('each of two overlapping calls gets its own progress', async () => {
  const seen = { 2: [], 3: [] }
  const count = (total) =>
    engine.call('count', total, { signal: new AbortController().signal, report: ({ done }) => seen[total].push(done) })
  await Promise.all([count(2), count(3)])
  expect(seen).toEqual({ 2: [1, 2], 3: [1, 2, 3] })
})

test('when the engine dies, every pending call fails and the next call starts another', async () => {
  const first = await pid()
  const { ending } = await begin('wait')
  await expect(engine.call('die')).rejects.toThrow(/The engine stopped unexpectedly.*try again/i)
  expect((await ending).message).toMatch(/stopped unexpectedly/)
  expect(await pid()).not.toBe(first)
})

test('an engine that exits as it starts fails the call', async () => {
  const broken = join(outDir, 'broken.mjs')
  writeFileSync(broken, 'process.exit(3)')
  await expect(new Engine({ script: broken }).call('echo', 1)).rejects.toThrow(/exit code 3/)
})

test('a call that heeds Cancel leaves the engine alive', async () => {
  const first = await pid()
  const { ending, cancel } = await begin('wait')
  cancel()
  expect((await ending).name).toBe('AbortError')
  expect(await pid()).toBe(first)
})

test('a blocked call is cancelled within a second, and a call behind it is made again', async () => {
  const first = await pid()
  const { ending, cancel } = await begin('block')
  await new Promise((resolve) => setTimeout(resolve, 100))
  const bystander = pid()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  cancel()
  vi.advanceTimersByTime(999)
  vi.useRealTimers()
  expect((await ending).name).toBe('AbortError')
  expect(await bystander).not.toBe(first)
})

test('a call that was cancelled beforehand is never made', async () => {
  const first = await pid()
  await expect(engine.call('die', null, { signal: AbortSignal.abort(), report() {} })).rejects.toThrow(/abort/)
  expect(await pid()).toBe(first)
})

test.skipIf(process.platform === 'win32')("it ignores the terminal's Ctrl-C", async () => {
  const first = await pid()
  process.kill(first, 'SIGINT')
  expect(await pid()).toBe(first)
})

test('it exits when its parent is killed', async () => {
  // The engine shares the parent's standard output, which therefore closes only when both are gone.
  const parentScript = `
    const engine = require('node:child_process').fork(${JSON.stringify(script)}, { serialization: 'advanced', execArgv: [] })
    engine.send({ t: 'q', m: 'call', a: [0, 'wait', null] })
    engine.on('message', () => process.kill(process.pid, 'SIGKILL'))`
  const parent = spawn(process.execPath, ['-e', parentScript])
  parent.stdout.resume()
  await expect(once(parent, 'close', { signal: AbortSignal.timeout(30_000) })).resolves.toBeDefined()
})
