// Each file in fixtures/projects was packed by a released Lensbench, and is never made again: it must open in every later one.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useCommandLine } from './support/command-line'
import { differences } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const lensbench = useCommandLine()

const entriesIn = (value, path) =>
  value instanceof Object
    ? Object.entries(value).flatMap(([key, part]) => entriesIn(part, `${path}.${key}`))
    : [[path, value]]
const numbersIn = (result) => Object.fromEntries(entriesIn(result, '').filter(([, value]) => typeof value === 'number'))

test.each(readdirSync(join(fixtures, 'projects')))('%s opens, and its runs print and repeat', async (name) => {
  const folder = scratch.copyOf('tiny-gpt2')
  const succeed = async (...args) => {
    const { code, stdout, stderr } = await lensbench(folder, [...args, '--project', 'study'])
    expect(code, stderr).toBe(0)
    return args.includes('--json') ? JSON.parse(stdout) : stdout
  }
  await succeed('project', 'unpack', join(fixtures, 'projects', name))
  const { runs } = await succeed('runs', '--json')
  expect(new Set(runs.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(10)

  for (const { id, sentence } of runs) {
    expect(await succeed('runs', `${id}`)).toContain(sentence.slice(0, 20))
    const { result } = await succeed('runs', `${id}`, '--json')
    const again = await succeed('rerun', `${id}`, '--model', 'model', '--json')
    expect(again.model.fingerprint).toBe(result.model.fingerprint)
    // Places and the hashes of fitted files differ from one machine to the next, so only the numbers are compared.
    expect(differences(numbersIn(again), numbersIn(result)).slice(0, 5)).toEqual([])
  }
})
