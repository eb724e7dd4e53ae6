// Laws that hold for any request, tried on seeded ones.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { orderSchema } from '@shared/project'
import { runRequestSchema } from '@shared/requests'
import { circuitRuns } from '../src/main/engine/circuit'
import { readPromptFile } from '../src/main/prompts/prompt-file'
import { RandomStream } from '../src/main/random/stream'
import { Workbench } from '../src/main/workbench/workbench'
import { useCommandLine } from './support/command-line'
import { engineContext } from './support/engine-context'
import { plantedTransport } from './support/planted-lens'
import { expectSoundProject } from './support/project-check'
import { differences, readTensors } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()
const seeds = (count) => [...Array(count).keys()]
const families = readdirSync(fixtures).filter((name) => name.startsWith('tiny-'))
const set = await readPromptFile(join(fixtures, 'tiny-gpt2/prompts.jsonl'), { exact: false })

function drawRequest(random) {
  const metric = random.pick(['logit-diff', 'prob-diff', 'kl'])
  return random.pick([
    { kind: 'patch', metric, sites: random.pick(['heads', 'keys', 'values', 'patterns', 'mlps', 'residual']) },
    { kind: 'discover', metric, method: random.pick(['top-k', 'eap-ig']), size: 4, curves: false },
    { kind: 'attribute' },
    { kind: 'check' },
  ])
}

test.each(seeds(16))('the size of a chunk changes nothing (seed %i)', async (seed) => {
  const random = new RandomStream(seed, 'chunks')
  const family = random.pick(families)
  const prompts = { ...set, rows: random.sample(set.rows, 4 + random.below(5)) }
  const request = runRequestSchema.parse({ model: family, prompts, seed, ...drawRequest(random) })
  const run = async (settings) => {
    const result = await circuitRuns[request.kind](await engineContext(family, settings), request)
    // Where several prompts tie for the least or the most, rounding picks the one that a spread names.
    return { ...result, spreads: result.spreads?.flat().map((spread) => spread?.quantiles ?? null) ?? null }
  }
  const chunkBytes = 2 ** (11 + random.below(7))
  expect(differences(await run({ chunkBytes }), JSON.parse(JSON.stringify(await run({})))).slice(0, 5)).toEqual([])
})

test.each(seeds(6))('a transport that is exported and imported is the same (seed %i)', async (seed) => {
  const random = new RandomStream(seed, 'exchange')
  const folder = scratch.folder()
  const value = () => (random.uniform() - 0.5) * 10 ** (random.below(20) - 10)
  const path = await plantedTransport(folder, 1 + random.below(70), value, seed % 2 ? value : null)
  for (const args of [
    ['export', path, '--out', 'theirs'],
    ['import', 'theirs', '--out', 'ours'],
  ])
    expect((await lensbench(folder, ['transport', ...args])).code).toBe(0)
  expect(readTensors(join(folder, 'ours'))).toEqual(readTensors(path))
})

test.each(seeds(6))('the window and the command line store the same result (seed %i)', async (seed) => {
  const folder = scratch.copyOf('tiny-gpt2')
  const { kind, ...settings } = drawRequest(new RandomStream(seed, 'both'))
  const workbench = new Workbench()
  workbench.createProject(join(folder, 'study'))
  workbench.models.choose(join(folder, 'model'))
  await workbench.jobs.idle()
  const prompts = (await workbench.prompts.import(join(folder, 'prompts.jsonl'))).id

  // Both write to the one project at once.
  const options = Object.entries(settings).flatMap(([name, value]) =>
    value ? [`--${name}`, `${value}`] : `--no-${name}`,
  )
  const command = lensbench(folder, [
    kind,
    '--model',
    'model',
    '--prompts',
    'prompts.jsonl',
    '--project',
    'study',
    ...options,
  ])
  await Promise.all([workbench.run(orderSchema.parse({ kind, prompts, ...settings })), command])
  await workbench.close()
  const runs = expectSoundProject(join(folder, 'study'))
  expect(runs).toEqual([runs[1], runs[0]])
  expect(runs.map((run) => run.kind)).toEqual([kind, kind])
})
