// `npm run bench:window`: how long the window keeps a user waiting, on real GPT-2 results. It prints its times.
import { expect } from '@playwright/test'
import { viewTitles } from '../support/accessibility'
import { test } from '../support/desk'
import { readPdf } from '../support/pdf'
import { sql } from '../support/sql'
import { timed } from '../support/timed'
import { online } from './online'

const model = 'openai-community/gpt2'
// Twenty tokens with BOS. They differ from the first word, so nothing is reused.
const prompts = ['When', 'After', 'Because', 'While'].map(
  (first) => `${first} Mary and John went to the old store near the river, John gave a bottle of milk to`,
)

/** Prints the median and the longest time from an input to the frame that answers it, as Chromium's event timing has it. */
async function respond(page, what, actions) {
  await page.evaluate(() => {
    globalThis.durations = []
    globalThis.observer ??= new PerformanceObserver((list) =>
      globalThis.durations.push(...list.getEntries().map(({ duration }) => duration)),
    )
    globalThis.observer.observe({ type: 'event', durationThreshold: 16 })
  })
  const times = []
  for (const [name, action] of actions) {
    await action()
    await page.waitForTimeout(700)
    times.push([await page.evaluate(() => Math.max(16, ...globalThis.durations.splice(0))), name])
  }
  times.sort(([a], [b]) => a - b)
  console.log(`${times[times.length >> 1][0]} ms in the median, and at most ${times.at(-1).join(' ms, for ')}: ${what}`)
}

test('times in the window', async ({ desk }) => {
  test.setTimeout(900_000)
  Object.assign(desk.env, online)
  const stored = ['--model', model, '--project', 'study']
  await desk.command('fit', 'jacobian', ...stored, '--sequences', '1', '--tokens', '24', '--out', 'j.safetensors')
  await desk.command('compare', ...stored, '--tasks', 'ioi', '--count', '30', '--transport', 'j.safetensors')
  await desk.command('patch', ...stored, '--tasks', 'ioi', '--count', '8')
  await desk.command('recover', ...stored, '--tasks', 'ioi', '--count', '30', '--circuit', 'ioi', 'ioi-naive')

  let window = await desk.launch()
  await window.pick('New project…', desk.file('first'))
  await timed('from choosing the cached model to its first lens', async () => {
    await window.call('chooseModel', model)
    await window.go('Lenses')
    await window.field('Prompt').fill('The Eiffel Tower is in the city of')
    await window.main.getByRole('rowheader').filter({ hasText: 'city' }).waitFor()
  })
  await window.willChoose(desk.file('study'))
  await window.finished(0)
  await window.call('openProject')
  await window.app.close()

  await timed('from launch to the last project, ready for input', async () => {
    window = await desk.launch()
    await window.go('Runs')
  })
  const { page, main } = window
  await page.setViewportSize({ width: 1280, height: 800 })
  await window.finished(4)
  await window.go('Lenses')
  const lane = (name) => main.getByRole('region', { name: 'Selected cell' }).getByRole('group', { name })
  await window.field('Prompt').fill('Warm')
  await lane('random-j').waitFor()
  for (const prompt of prompts) {
    const times = await window.field('Prompt').evaluate(async (field, prompt) => {
      const start = performance.now()
      field.value = prompt
      field.dispatchEvent(new Event('input', { bubbles: true }))
      const until = async (test) => {
        while (!test()) await new Promise(requestAnimationFrame)
        return ((performance.now() - start) / 1000).toFixed(2)
      }
      const row = () => document.querySelector("[aria-rowindex='3']")
      const filled = () =>
        [...row().querySelectorAll('[role=gridcell]')].filter((cell) => cell.textContent.trim()).length
      const isNew = () =>
        row()?.textContent.startsWith(prompt.split(' ')[0]) ||
        row()?.firstElementChild.textContent.includes(prompt.split(' ')[0])
      return [await until(() => isNew() && filled() >= 12), await until(() => filled() >= 34)]
    }, prompt)
    console.log(`${times[0]} s to the logit lane, and ${times[1]} s to all three: a new prompt of 20 tokens`)
  }

  async function interact(when) {
    await window.go('Lenses')
    const cells = [3, 40, 80, 120, 160].map((at) => [`cell ${at}`, main.getByRole('gridcell').nth(at)])
    await respond(
      page,
      `hover, ${when}`,
      cells.map(([name, cell]) => [name, () => cell.hover()]),
    )
    await respond(
      page,
      `selection, ${when}`,
      cells.map(([name, cell]) => [name, () => cell.click()]),
    )
    await respond(
      page,
      `a change of view, ${when}`,
      viewTitles.map((view) => [view, () => window.go(view)]),
    )
  }
  await interact('idle')
  await window.call('queue', { kind: 'fit' })
  await expect(window.jobs).toContainText('Fitting the Jacobian')
  await interact('during a fit')
  await timed('Cancel', async () => {
    await window.jobs.getByRole('button', { name: 'Cancel' }).click()
    await expect(window.page.getByRole('button', { name: 'Cancel' })).toHaveCount(0)
  })

  const database = desk.file('study/lensbench.sqlite')
  const columns = 'kind, title, sentence, model, fingerprint, device, version, started_at, seconds, seed'
  function copyRunsUpTo(count) {
    const last = '(SELECT max(id) FROM runs)'
    const numbers = `WITH RECURSIVE numbers(n) AS (SELECT ${last} UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ${count})`
    sql(
      database,
      `${numbers} INSERT INTO runs (id, ${columns}) SELECT n + 1, ${columns} FROM numbers JOIN runs ON id = n % 4 + 1`,
    )
    sql(
      database,
      'INSERT OR IGNORE INTO run_contents SELECT id, request, result FROM runs JOIN run_contents ON run_id = (id - 1) % 4 + 1',
    )
  }
  copyRunsUpTo(24)
  await window.finished(24)
  await window.willChoose(desk.file('report.pdf'))
  await timed('a PDF', async () => expect(await window.call('exportReport')).not.toHaveProperty('failure'))
  console.log(`  of ${(await readPdf(desk.file('report.pdf'))).pages.length} pages`)

  await window.call('closeProject')
  copyRunsUpTo(10_000)
  await window.willChoose(desk.file('study'))
  await timed('opening a project of 10,000 runs, to its list', async () => {
    await window.call('openProject')
    await window.go('Runs')
    await main.getByText('10000', { exact: true }).first().waitFor()
  })
})
