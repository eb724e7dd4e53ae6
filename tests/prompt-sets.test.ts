import { appendFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Workbench } from '../src/main/workbench/workbench'
import { useScratch } from './support/scratch'

const folder = useScratch().copyOf('tiny-gpt2')
const file = (name) => join(folder, name)
let workbench, prompts
const sets = () => workbench.state().project.promptSets

beforeAll(async () => {
  workbench = new Workbench()
  prompts = workbench.prompts
  workbench.createProject(file('study'))
  workbench.models.choose(file('model'))
  await workbench.jobs.idle()
})
afterAll(() => workbench.close())

test('an edited set says so until the edit is undone, and a run keeps what it used', async () => {
  const first = await prompts.import(file('prompts.jsonl'))
  const used = prompts.get(first.id)
  const run = await workbench.run({ kind: 'check', prompts: first.id })

  const shorter = prompts.edit({ id: first.id, start: 1, removed: 2, rows: [] })
  expect(sets()).toMatchObject([{ name: 'prompts (edited)', count: 6, origin: { kind: 'edited' } }])
  expect(prompts.edit({ id: shorter.id, start: 1, removed: 0, rows: used.rows.slice(1, 3) })).toEqual(first)

  prompts.remove(prompts.rename(first.id, 'pilot').id)
  expect(sets()).toEqual([])
  expect(workbench.getRun(run.id).request.prompts).toEqual(used)
  expect(prompts.restore()).toMatchObject({ name: 'pilot', count: 8 })
})

test('a changed file is read again as before, and never replaces edits', async () => {
  writeFileSync(file('own.csv'), 'text,answer\nWhen Cleo met,Jon\n')
  prompts.offer(file('own.csv'))
  const { id } = await prompts.importOffered({
    name: 'own',
    reading: { exact: true, columns: { text: 'clean' } },
    badRows: 'keep',
  })
  expect(await prompts.checkSource(id)).toBe('same')
  appendFileSync(file('own.csv'), 'When Jon met,Cleo\n')
  expect(await prompts.checkSource(id)).toBe('changed')

  const again = await prompts.importOffered({ ...prompts.offerSource(id), badRows: 'keep' })
  const own = () => sets().filter(({ name }) => name.startsWith('own'))
  expect(own()).toMatchObject([{ count: 2, exact: true }])
  const edited = prompts.edit({ id: again.id, start: 0, removed: 1, rows: [] })
  await prompts.importOffered({ ...prompts.offerSource(edited.id), badRows: 'keep' })
  expect(own().map(({ count }) => count)).toEqual([2, 1])
  rmSync(file('own.csv'))
  expect(await prompts.checkSource(edited.id)).toBe('missing')
})
