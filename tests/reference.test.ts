// Every fixture's expected.jsonl holds command lines, and what PyTorch computed for them in float64.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { launch, useCommandLine } from './support/command-line'
import { differences, readTensors } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()

const fixtureNames = readdirSync(fixtures).filter((name) => existsSync(join(fixtures, name, 'expected.jsonl')))

function casesOf(fixture) {
  const lines = readFileSync(join(fixtures, fixture, 'expected.jsonl'), 'utf8')
    .trim()
    .split('\n')
  return lines.map((line) => JSON.parse(line)).map((found) => ({ ...found, title: found.args.join(' ') }))
}

function expectMatch({ code, stdout, stderr }, { args, expected }, folder, device) {
  expect(code, stderr).toBe(0)
  expect(stdout).toMatch(/^[^\n]+\n$/)
  const result = JSON.parse(stdout)
  const { sameTensorsAs, ...fields } = expected
  expect(differences(result, { ...fields, device }).slice(0, 10)).toEqual([])
  if (!sameTensorsAs) return
  const fitted = readTensors(join(folder, args[args.indexOf('--out') + 1]))
  const reference = readTensors(join(folder, sameTensorsAs))
  expect(Object.keys(fitted).sort()).toEqual(Object.keys(reference).sort())
  expect(differences(fitted, reference).slice(0, 10)).toEqual([])
}

test('the judge notices each kind of difference', () => {
  const expected = { lanes: [{ name: 'a', rank: 2000, score: 2 }], row: [0.5] }
  const count = (lane, row = [0.5]) => differences({ lanes: [{ name: 'b' }, lane], row }, expected).length
  expect(count({ name: 'a', rank: 2000, score: 2.0019 })).toBe(0)
  expect(count({ name: 'a', rank: 2001, score: 2.003 })).toBe(2)
  expect(count({ name: 'a', rank: 2000, score: NaN }, [0.5, 0.5])).toBe(2)
  expect(count({ name: 'c' }, [null])).toBe(2)
  expect(fixtureNames).toEqual(expect.arrayContaining(['tiny-gpt2', 'tiny-llama']))
})

// The software adapter takes most of a minute for a model, so `npm run test:webgpu` has the others.
const quickOnGpu = ['tiny-gpt2', 'tiny-llama']
const models = inject('gpuCases')
  ? { webgpu: fixtureNames.filter((name) => inject('gpuCases') === 'all' || !quickOnGpu.includes(name)) }
  : { cpu: fixtureNames, webgpu: quickOnGpu }

describe.each(Object.keys(models))('on %s', (device) => {
  describe.each(models[device])('%s', (fixture) => {
    let folder
    // The families share tiny-gpt2's prompts and circuits, so they are copied together.
    beforeAll(() => void (folder = join(scratch.copyOf('.'), fixture)))

    for (const reference of casesOf(fixture)) {
      test(reference.title, async () => {
        const outcome = await lensbench(folder, [...reference.args, '--device', device, '--json'])
        expectMatch(outcome, reference, folder, device)
      })
    }
  })
})

describe('through the launcher, from another folder', () => {
  test.each(['fit', 'lens', 'recover'])('%s', async (command) => {
    const folder = scratch.copyOf('tiny-gpt2')
    const reference = casesOf('tiny-gpt2').find(({ args }) => args[0] === command)
    expectMatch(await launch(folder, [...reference.args, '--device', 'cpu', '--json']), reference, folder, 'cpu')
  })
})
