import { createWriteStream, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { ZipFile } from 'yazl'
import { Workbench } from '../src/main/workbench/workbench'
import { startMockHub } from './mock-hub'
import { useScratch } from './support/scratch'

const scratch = useScratch()
let workbench, files
const file = (name) => join(files, name)
const project = () => workbench.state().project
const lens = (prompt, transports = []) => ({ kind: 'lens', prompt, transports })

async function restart(folder?) {
  await workbench.close()
  workbench = new Workbench()
  if (folder) workbench.openProject(file(folder))
}

beforeEach(async () => {
  files = scratch.copyOf('tiny-gpt2')
  vi.stubEnv('LENSBENCH_HOME', file('home'))
  workbench = new Workbench()
  workbench.createProject(file('study'))
  await workbench.models.choose(file('model')).result
})
afterEach(() => workbench.close())

test('queued runs outlast a restart, and cancelled ones do not', async () => {
  writeFileSync(file('long.jsonl'), readFileSync(file('corpus.jsonl'), 'utf8').repeat(40))
  await workbench.queue(
    { kind: 'fit', sequences: 120, tokens: 20, skipFirst: 4, checkpointSeconds: 0 },
    file('long.jsonl'),
  )
  workbench.jobs.cancel(await workbench.queue(lens('Jon')))
  await workbench.queue(lens('Cleo'))
  await vi.waitUntil(() => workbench.jobs.list()[0].progress?.done > 2, { timeout: 60_000, interval: 5 })
  await restart('study')
  await workbench.jobs.idle()
  expect(project().runs.map(({ title }) => title)).toEqual(['Lens on “Cleo”', expect.stringContaining('Jacobian fit')])
  expect(workbench.getRun(1).result.resumedFrom).toBeGreaterThan(0)
  await restart('study')
  expect(workbench.jobs.list()).toEqual([])
})

test('the example study goes on after a restart, without the steps that have ended', async () => {
  const job = (title) => workbench.jobs.list().find((job) => job.title.startsWith(title))
  workbench.runExampleStudy()
  workbench.jobs.cancel(job('Three lenses').id)
  await new Promise((resolve) => workbench.on('jobs', () => job('Fit')?.state === 'running' && resolve(null)))
  await restart('study')
  expect(workbench.jobs.list().map(({ title }) => title.split(' ')[0])).toEqual(['Open', 'Fit', 'Compare'])
  await workbench.jobs.idle()
  expect(project().runs.map(({ kind }) => kind)).toEqual(['compare', 'fit', 'patch', 'lens'])
  await restart('study')
  expect(workbench.jobs.list()).toEqual([])
})

test('an example study that is packed while it runs does not go on elsewhere', async () => {
  workbench.runExampleStudy()
  await workbench.packProject(file('study.lensbench'))
  await workbench.jobs.cancelAll()
  await workbench.openPackedProject(file('study.lensbench'), file('unpacked'))
  expect(workbench.jobs.list()).toEqual([])
})

test('a pack holds the runs and transports, and nothing of what was deleted', async () => {
  const transport = await workbench.transports.add(file('jacobian.safetensors'))
  const kept = await workbench.run(lens('When Cleo', [transport]))
  workbench.runs.setDeleted([(await workbench.run(lens('Withdrawn'))).id], true)
  await workbench.packProject(file('study.lensbench'))
  await workbench.openPackedProject(file('study.lensbench'), file('unpacked'))
  rmSync(file('study'), { recursive: true })

  expect(readFileSync(file('unpacked/lensbench.sqlite'), 'latin1')).not.toContain('Withdrawn')
  await workbench.runs.again({ run: kept.id, changes: {}, onPresentModel: false })
  await workbench.jobs.idle()
  expect(project().runs.map(({ id }) => workbench.getRun(id).result)).toEqual([kept.result, kept.result])
  await expect(workbench.openPackedProject(file('study.lensbench'), file('model'))).rejects.toThrow('is not empty')
})

test('a damaged or foreign archive is refused, and leaves nothing behind', async () => {
  await workbench.transports.add(file('jacobian.safetensors'))
  await workbench.packProject(file('whole'))
  const bytes = readFileSync(file('whole'))
  writeFileSync(file('cut'), bytes.subarray(0, -100))
  writeFileSync(file('flipped'), bytes.with(-2000, bytes.at(-2000) ^ 1))
  const zip = new ZipFile()
  zip.addBuffer(Buffer.from('x'), 'transports/notes.txt')
  zip.end()
  await pipeline(zip.outputStream, createWriteStream(file('foreign')))

  const before = readdirSync(files)
  for (const name of ['cut', 'flipped', 'foreign', 'prompts.jsonl']) {
    await expect(workbench.openPackedProject(file(name), file('unpacked'))).rejects.toThrow(
      'is not a whole packed project',
    )
  }
  expect(readdirSync(files)).toEqual(before)
})

test('a model that has moved is found by its fingerprint', async () => {
  await restart()
  renameSync(file('model'), file('moved'))
  workbench.openProject(file('study'))
  await vi.waitFor(() => expect(workbench.jobs.list()[0].failure.message).toContain('is not here'), 30_000)
  workbench.models.addFolder(files)
  await vi.waitFor(() => expect(project().settings.model.source).toBe(file('moved')), 30_000)
})

test('a hub model that this machine lacks is downloaded', async () => {
  const hub = await startMockHub({ 'lab/tiny': { folder: file('model') } })
  for (const [name, value] of Object.entries({
    HF_ENDPOINT: hub.url,
    HF_HUB_OFFLINE: '',
    HF_HUB_CACHE: file('here'),
  })) {
    vi.stubEnv(name, value)
  }
  await restart('study')
  await workbench.models.choose('lab/tiny').result
  vi.stubEnv('HF_HUB_CACHE', file('there'))
  await restart('study')
  const weights = file(`there/models--lab--tiny/snapshots/${hub.commitOf('lab/tiny')}/model.safetensors`)
  await vi.waitUntil(() => existsSync(weights), 30_000).finally(() => vi.stubEnv('HF_HUB_OFFLINE', '1'))
  await workbench.jobs.idle()
  await hub.close()
  expect(workbench.jobs.list()).toEqual([])
})

test('changed inputs are noticed, and a changed model is not passed off as the same', async () => {
  const prompts = (await workbench.prompts.import(file('prompts.jsonl'))).id
  const { id } = await workbench.run({ kind: 'check', prompts })
  expect((await workbench.runs.trace(id)).changed).toEqual([])

  writeFileSync(file('prompts.jsonl'), readFileSync(file('prompts.jsonl'), 'utf8').replace('Cleo', 'Eli'))
  const weights = readFileSync(file('model/model.safetensors'))
  writeFileSync(file('model/model.safetensors'), weights.with(-4, weights.at(-4) ^ 1))
  expect((await workbench.runs.trace(id)).changed).toEqual([
    expect.stringMatching(/model has changed/),
    expect.stringMatching(/prompts\.jsonl has changed/),
  ])
  expect(workbench.getRun(id).request.prompts.rows[0].clean).toContain('Cleo')
  await expect(workbench.runs.again({ run: id, changes: {}, onPresentModel: false })).rejects.toThrow(
    'has changed since run',
  )
})
