import { join } from 'node:path'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { Workbench } from '../../src/main/workbench/workbench'
import { useScratch } from '../support/scratch'

const { HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE } = process.env
const folder = useScratch().folder()
// GPT-2 comes from the user's own cache.
for (const [name, value] of Object.entries({ HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE })) vi.stubEnv(name, value)
const outside = process.env.LENSBENCH_OUTSIDE
let workbench

beforeAll(async () => {
  workbench = new Workbench()
  workbench.createProject(join(folder, 'study'))
  workbench.models.choose('openai-community/gpt2')
  await workbench.jobs.idle()
})
afterAll(() => workbench.close())

const templates = ['ABBA_0', 'ABBA_7', 'ABBA_12', 'BABA_0', 'BABA_4', 'BABA_10']
test
  .skipIf(!outside)
  .each([
    ['ioi-eight.jsonl', 8, 'paired'],
    ...templates.map((name) => [`auto-circuit/ioi_${name}.json`, 50, 'paired']),
    ['auto-circuit/greater_than.json', 20, 'paired'],
    ['eap-ig/ioi.csv', 1000, 'paired'],
    ['eap-ig/greater_than.csv', 1000, 'paired'],
    ['jacobian-lens/lens-eval-poetry.json', 98, 'probed'],
    ['jacobian-lens/lens-eval-typo.json', 96, 'probed'],
    ['jacobian-lens/lens-eval-multihop.json', 93, 'probed'],
  ])('%s imports as it is, with no bad row', async (name, count, use) => {
  expect(await workbench.prompts.import(join(outside, name))).toMatchObject({ count, [use]: true })
})
