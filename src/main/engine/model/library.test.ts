import { cpSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { editConfig } from '@tests/model-folder'
import { fixtures, useScratch } from '@tests/support/scratch'
import { listModels } from './library'

const scratch = useScratch()
const llama = join(fixtures, 'tiny-llama/model')
const copyTo = (...path) => (cpSync(llama, join(...path), { recursive: true }), join(...path))
beforeEach(() => void vi.stubEnv('HF_HUB_CACHE', scratch.folder()))

test("gives a model's family, sizes and fit", async () => {
  const block = 2 * 32 + 2 * 32 * 32 + 2 * 16 * 32 + 3 * 80 * 32
  expect(await listModels([llama, llama])).toEqual([
    {
      source: llama,
      location: 'folder',
      folder: llama,
      family: 'llama',
      diskBytes: readdirSync(llama).reduce((sum, name) => sum + statSync(join(llama, name)).size, 0),
      memoryBytes: 4 * (358 * 32 + 4 * block + 32),
      fits: true,
      problem: null,
    },
  ])
})

test("says that a model does not fit a container's limit", async () => {
  const limit = vi.spyOn(process, 'constrainedMemory').mockReturnValue(2 ** 28)
  onTestFinished(() => limit.mockRestore())
  expect(await listModels([llama])).toMatchObject([{ fits: false, problem: null }])
})

test('names each cached snapshot as it can be asked for, and passes over data sets', async () => {
  const repository = join(process.env.HF_HUB_CACHE, 'models--lab--tiny')
  const commits = ['a', 'b', 'c', 'd'].map((digit) => digit.repeat(40))
  for (const commit of commits) copyTo(repository, 'snapshots', commit)
  copyTo(process.env.HF_HUB_CACHE, 'datasets--lab--text', 'snapshots', commits[0])
  for (const [revision, index] of Object.entries({ latest: 0, main: 0, step1000: 1, 'refs/pr/2': 2 })) {
    mkdirSync(dirname(join(repository, 'refs', revision)), { recursive: true })
    writeFileSync(join(repository, 'refs', revision), commits[index])
  }
  expect(await listModels([])).toMatchObject(
    ['', '@step1000', '@refs/pr/2', `@${commits[3]}`].map((end) => ({
      source: `lab/tiny${end}`,
      location: 'cache',
      problem: null,
    })),
  )
})

test("lists a training run's checkpoints in order, each with its own problem", async () => {
  const run = copyTo(scratch.folder())
  const [early, middle, late] = [90, 500, 1000].map((step) => copyTo(run, `checkpoint-${step}`))
  mkdirSync(join(run, 'logs'))
  rmSync(join(early, 'tokenizer.json'))
  editConfig(middle, { model_type: 'bert' })
  const absent = join(run, 'unplugged')
  expect(await listModels([run, absent])).toMatchObject([
    { source: run, problem: null },
    { source: early, family: 'llama', problem: expect.stringContaining('no tokenizer.json') },
    { source: middle, family: 'bert', fits: null, problem: expect.stringContaining('"bert" is not supported') },
    { source: late, problem: null },
    { source: absent, problem: expect.stringContaining('Cannot read') },
  ])
})
