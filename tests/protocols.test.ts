// Saved protocols, and when a comparison counts as prespecified.
import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { Workbench } from '../src/main/workbench/workbench'
import { useCommandLine } from './support/command-line'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()
let folder
beforeEach(() => void (folder = scratch.copyOf('tiny-gpt2')))

const model = ['--model', 'model']
const otherModel = ['--model', join(fixtures, 'tiny-llama/model')]
const otherTransport = join(fixtures, 'tiny-llama/jacobian.safetensors')
const settings = [
  '--prompts',
  'prompts.jsonl',
  '--transport',
  'jacobian.safetensors',
  '--layers',
  '1-2',
  '--draws',
  '3',
  '--seed',
  '4',
]
const project = ['--project', 'study']
const firstPrompt = 'When Cleo and Jon walked to the school, Jon handed a map to'

async function json(...args) {
  const { code, stdout, stderr } = await lensbench(folder, [...args, '--json'])
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}
const save = (...rest) => json('protocol', ...model, ...settings, '--out', 'plan.json', ...rest)
const follow = (...rest) => json('compare', '--protocol', 'plan.json', ...rest)

test('a protocol saved before any result is prespecified, however often it is run or saved again', async () => {
  const { hash, savedAt } = await save(...project)
  const first = await follow(...model, ...project)
  expect(first).toMatchObject({ prespecified: true, protocol: { hash, seed: 4, draws: 3 }, standing: { savedAt } })
  expect(await save(...project)).toMatchObject({ prespecified: true, savedAt })
  expect(await json('compare', ...model, ...settings, ...project)).toEqual(first)
  expect((await json('runs', '1', ...project)).result).toEqual(first)

  expect((await json('compare', ...model, ...settings, '--margin', '1', ...project)).prespecified).toBe(false)
  expect((await follow(...model)).prespecified).toBe(false)
  expect((await follow(...model, '--project', 'elsewhere')).prespecified).toBe(false)
})

test.each([
  ['a comparison', ['compare', ...model, ...settings], false],
  ['a lens on one of its prompts', ['lens', ...model, '--prompt', firstPrompt], false],
  ['an intervention', ['intervene', ...model, '--prompts', 'prompts.jsonl', '--strengths', '1'], false],
  ['a patching sweep', ['patch', ...model, '--prompts', 'prompts.jsonl', '--sites', 'mlps'], false],
  ['a lens on another prompt', ['lens', ...model, '--prompt', 'When Cleo'], true],
  ['a lens on another model', ['lens', ...otherModel, '--prompt', firstPrompt], true],
])('the standing of one saved after %s', async (_, earlier, prespecified) => {
  await json(...earlier, ...project)
  expect((await save(...project)).prespecified).toBe(prespecified)
  expect((await follow(...model, ...project)).prespecified).toBe(prespecified)
})

test("a protocol's hash follows its content, not its files' names", async () => {
  const { hash } = await save()
  renameSync(join(folder, 'prompts.jsonl'), join(folder, 'renamed.jsonl'))
  expect((await save('--prompts', 'renamed.jsonl')).hash).toBe(hash)
  const changes = [
    ['--no-bos'],
    ['--summary', 'median'],
    ['--positions', 'all'],
    ['--search', 'mean-log'],
    ['--random', 'sign'],
    ['--exact'],
    otherModel,
    ['--transport', otherTransport],
  ]
  const hashes = [hash]
  for (const change of changes) hashes.push((await save('--prompts', 'renamed.jsonl', ...change)).hash)
  expect(new Set(hashes).size).toBe(changes.length + 1)
})

test('a protocol runs on another model in one step, and says that it is another', async () => {
  await save(...project)
  const again = await follow(...otherModel, '--transport', otherTransport, ...project)
  const direct = await json('compare', ...otherModel, ...settings.with(3, otherTransport))
  expect(again.lanes).toEqual(direct.lanes)
  expect(again).toMatchObject({
    prespecified: false,
    flags: expect.arrayContaining([expect.objectContaining({ code: 'protocol-changed' })]),
  })
})

test('a protocol that cannot run, or that is overridden or misspelt, is refused', async () => {
  const refusal = async (...args) => {
    const { code, stderr } = await lensbench(folder, args)
    expect(code).toBe(2)
    return stderr
  }
  expect(await refusal('protocol', ...model, ...settings, '--layers', '2-3', '--out', 'plan.json')).toMatch(
    /Not every lane/,
  )
  expect(await refusal('compare', ...model, '--prompts', 'prompts.jsonl')).toMatch(/Give --transport/)
  await save()
  for (const override of [['--seed', '1'], ['--no-bos'], ['--margin', '2']]) {
    expect(await refusal('compare', ...model, '--protocol', 'plan.json', ...override)).toMatch(/cannot be used with/)
  }
  const file = join(folder, 'plan.json')
  writeFileSync(file, readFileSync(file, 'utf8').replace('"margin"', '"margni"'))
  expect(await refusal('compare', ...model, '--protocol', 'plan.json')).toMatch(/not a protocol[^]*margni/)
})

test("the window runs the command line's protocol alike, lists the others, and counts a live lens as seen", async () => {
  const { hash } = await save(...project)
  const printed = await follow(...model, ...project)
  const workbench = new Workbench()
  try {
    workbench.openProject(join(folder, 'study'))
    workbench.models.setBos(false)
    workbench.lenses.protocols.queue(hash)
    await workbench.jobs.idle()
    const others = [{ id: 1, verdict: 'not-shown', prespecified: true, contrast: printed.contrast.value }]
    expect(workbench.getRun(2).result).toMatchObject({ ...printed, others })

    workbench.models.choose(otherModel[1])
    await workbench.jobs.idle()
    await workbench.lenses.read({ kind: 'lens', prompt: firstPrompt })
    const [{ prompts, transports }] = workbench.state().project.protocols
    await workbench.lenses.protocols.save({ kind: 'compare', prompts, transports: [transports[0].hash] })
    expect(workbench.state().project.protocols[0].standing).toMatchObject({
      prespecified: false,
      reason: expect.stringContaining('read 1 of'),
    })
  } finally {
    await workbench.close()
  }
})
