import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { InputError } from '@shared/failure'
import { readCircuitFile } from '../src/main/workbench/input-files'
import { Workbench } from '../src/main/workbench/workbench'
import { useScratch } from './support/scratch'

const scratch = useScratch()
let workbench, files

const file = (name) => join(files, name)
const project = () => workbench.state().project

beforeEach(async () => {
  files = scratch.copyOf('tiny-gpt2')
  workbench = new Workbench()
  workbench.createProject(file('study'))
  workbench.models.choose(file('model'))
  await workbench.jobs.idle()
  expect(workbench.jobs.list()).toEqual([])
})
afterEach(() => workbench.close())

async function finish(order, corpus) {
  await workbench.queue(order, corpus)
  await workbench.jobs.idle()
  expect(workbench.jobs.list()).toEqual([])
  return workbench.getRun(workbench.listRuns()[0].id).result
}

// The figures are those of tiny-gpt2's reference cases.
test('a study by ids gives the reference figures, and is all there after reopening', async () => {
  const prompts = (await workbench.prompts.import(file('prompts.jsonl'))).id
  const circuits = [workbench.circuits.keep((await readCircuitFile(file('heads.circuit.json'))).circuit)]
  const { transport } = await finish({ kind: 'fit', tokens: 40, skipFirst: 4 }, file('corpus.jsonl'))
  const transports = [transport.hash]

  expect((await finish({ kind: 'compare', prompts, transports, layers: [1, 2] })).contrast.value).toBeCloseTo(
    -0.042367,
    3,
  )
  expect((await finish({ kind: 'patch', prompts })).recovery[0][1]).toBeCloseTo(0.743673, 3)
  const board = await finish({ kind: 'recover', prompts, circuits, ablation: 'zero' })
  expect(board.circuits.find(({ name }) => name === 'heads').recovery).toBeCloseTo(0.46197, 3)
  await workbench.run({ kind: 'lens', prompt: 'When Cleo', transports })

  const before = project()
  expect([before.promptSets, before.transports, before.runs].map(({ length }) => length)).toEqual([1, 1, 5])
  expect(before.circuits.filter(({ published }) => !published)).toMatchObject([{ name: 'heads' }])
  expect(readdirSync(file('study/fits'))).toEqual([])
  await workbench.close()
  workbench = new Workbench()
  workbench.openProject(workbench.state().recentProjects[0].folder)
  expect(project()).toEqual(before)
})

test('bad input changes nothing', async () => {
  const before = project()
  writeFileSync(file('bad.jsonl'), '{"clean": "When"}\n{"clean": "When", "answers": [" Zyzzyva"]}\n')
  await expect(workbench.prompts.import(file('bad.jsonl'))).rejects.toThrow(/bad\.jsonl[^]*Row 2.*Zyzzyva/)
  await expect(readCircuitFile(file('bad.jsonl'))).rejects.toThrow(InputError)
  await expect(workbench.transports.add(file('bad.jsonl'))).rejects.toThrow(InputError)
  await expect(workbench.models.chooseDevice(process.platform === 'darwin' ? 'directml' : 'coreml')).rejects.toThrow(
    InputError,
  )
  await expect(workbench.queue({ kind: 'patch', prompts: 'unknown' })).rejects.toThrow(InputError)
  expect(() => workbench.openProject(file('model'))).toThrow(InputError)
  workbench.models.choose(file('absent'))
  await workbench.jobs.idle()
  expect(workbench.jobs.list()).toMatchObject([{ state: 'failed', failure: { kind: 'input' } }])
  expect(project()).toEqual(before)
})

test('a live lens goes ahead of a fit, and the fit resumes after Cancel', async () => {
  writeFileSync(file('long.jsonl'), readFileSync(file('corpus.jsonl'), 'utf8').repeat(5000))
  const order = { kind: 'fit', sequences: 15_000, tokens: 40, skipFirst: 4, checkpointSeconds: 0 }
  const progressPast = (least) =>
    new Promise((resolve) =>
      workbench.on('jobs', ([job]) => job?.progress?.unit === 'sequences' && job.progress.done > least && resolve()),
    )
  const id = await workbench.queue(order, file('long.jsonl'))
  await progressPast(2)

  expect((await workbench.lenses.read({ kind: 'lens', prompt: 'When Cleo' })).lanes).toHaveLength(1)
  expect(workbench.jobs.list()).toMatchObject([{ state: 'running' }])
  expect(() => workbench.closeProject()).toThrow(/still running/)
  workbench.jobs.cancel(id)
  await workbench.jobs.idle()
  expect(project()).toMatchObject({ runs: [], transports: [], settings: { lens: { prompt: 'When Cleo' } } })

  const checkpoints = readdirSync(file('study/fits'))
  expect(checkpoints).toHaveLength(1)
  await workbench.queue(order, file('long.jsonl'))
  await progressPast(0)
  await workbench.jobs.cancelAll()
  expect(readdirSync(file('study/fits'))).toEqual(checkpoints)
})

test('on a model that the published circuits do not fit, the example study says so and does the rest', async () => {
  workbench.runExampleStudy()
  await workbench.jobs.idle()
  expect(workbench.jobs.list().map(({ failure }) => failure.message)).toEqual([expect.stringMatching(/do not fit/)])
  const runs = workbench.listRuns().reverse()
  expect(runs.map(({ kind }) => kind)).toEqual(['lens', 'patch', 'fit', 'lens', 'compare'])
  expect(workbench.getRun(runs[3].id).result.lanes.map(({ kind }) => kind)).toEqual(['logit', 'jacobian', 'random-j'])
  expect(project()).toMatchObject({ promptSets: [{ count: 100 }, { count: 20 }], transports: [{ preliminary: true }] })
})
