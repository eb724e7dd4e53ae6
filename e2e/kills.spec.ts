// The app is killed at seeded moments while it imports, runs, fits and exports.
import { once } from 'node:events'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from '@playwright/test'
import { RandomStream } from '../src/main/random/stream'
import { test } from './support/desk'
import { sql } from './support/sql'

const kills = Number(process.env.LENSBENCH_KILLS ?? 2)

test('after a kill the project is sound, and its queue finishes with the same results', async ({ desk }) => {
  test.setTimeout(120_000 + 30_000 * kills)
  writeFileSync(desk.file('long.jsonl'), readFileSync(desk.file('corpus.jsonl'), 'utf8').repeat(10))
  let window = await desk.launchWithModel()
  await window.go('Prompts')
  await window.importPrompts(desk.file('prompts.jsonl'))
  const prompts = (await window.project()).promptSets[0].id

  async function startWork() {
    await window.willChoose(desk.file('long.jsonl'))
    await window.call('queue', { kind: 'patch', prompts })
    await window.call('queueFitOnFile', { kind: 'fit', tokens: 40, skipFirst: 4 })
    await window.call('queue', { kind: 'patch', prompts })
    await window.willChoose(desk.file('packed'))
  }
  const resultsOf = async (runs) =>
    Promise.all(runs.map(async ({ id }) => (await window.call('getRun', id)).output.result))

  await startWork()
  const start = performance.now()
  await window.finished(3)
  const milliseconds = performance.now() - start
  const [patch, fit] = await resultsOf((await window.project()).runs)

  for (let trial = 0; trial < kills; trial++) {
    const random = new RandomStream(trial, 'kill')
    const before = (await window.project()).runs
    rmSync(desk.file('packed'), { force: true })
    await startWork()
    await sleep(random.uniform() * milliseconds)
    window.call('packProject').catch(() => {})
    await sleep(random.uniform() * 60)
    const ended = once(window.app.process(), 'exit')
    window.app.process().kill('SIGKILL')
    await ended

    window = await desk.launch()
    await window.finished(before.length + 3)
    const { runs } = await window.project()
    expect(runs.slice(3)).toEqual(before)
    const [last, resumed, first] = await resultsOf(runs.slice(0, 3))
    expect([first, last]).toEqual([patch, patch])
    const closeTo = (figures) =>
      Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, expect.closeTo(value, 5)]))
    expect(resumed.transport.fit.halves).toEqual(fit.transport.fit.halves.map(closeTo))
    expect(sql(desk.file('study/lensbench.sqlite'), 'PRAGMA integrity_check')).toBe('ok')
    if (existsSync(desk.file('packed'))) await desk.command('project', 'unpack', 'packed', '--project', `copy-${trial}`)
  }
})
