// A large set on real GPT-2. It prints its times, and retakes the docs' picture.
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { packageRoot } from '../support/app-window'
import { test } from '../support/desk'
import { timed } from '../support/timed'
import { online } from './online'

test('50,000 prompts on GPT-2', async ({ desk }) => {
  const window = await desk.launch(online)
  const { page, main } = window
  await page.setViewportSize({ width: 1280, height: 800 })
  await page.emulateMedia({ colorScheme: 'light' })
  await window.pick('New project…', desk.file('study'))
  await window.call('chooseModel', 'openai-community/gpt2')
  await page.getByRole('region', { name: 'Model in use' }).waitFor()
  await window.finished(0)
  const large = (await window.call('generatePrompts', { kind: 'task', task: 'ioi', count: 50_000, seed: 0 })).output
  await window.go('Prompts')
  const status = main.getByRole('status', { name: 'Rows' })
  await window.field('Format').selectOption('CSV')
  await window.pick('Export…', desk.file('ioi.csv'))
  await expect(main).toContainText('Exported to')
  // The model's check of this set would share the cores with the timed steps.
  await expect(main.getByRole('status', { name: 'Task check' })).toContainText('accuracy')
  await window.call('removePrompts', large.id)
  await expect(main).toContainText('No prompts yet')

  await timed('from choosing the file to its preview', async () => {
    await window.pick('Import file…', desk.file('ioi.csv'))
    await main.getByRole('status', { name: 'Preview' }).waitFor()
  })
  await timed('from Import to the table', async () => {
    await window.button('Import').click()
    await status.waitFor()
  })
  await expect(status).toContainText('50,000 rows, none bad.')
  await expect(main.getByRole('status', { name: 'Task check' })).toContainText('accuracy')

  const grid = main.getByRole('grid', { name: 'Prompts' })
  const frames = await grid.evaluate(async ({ parentElement: scroller }) => {
    const times = []
    for (let frame = 0; frame <= 200; frame++) {
      scroller.scrollTop += 40
      times.push(await new Promise(requestAnimationFrame))
    }
    scroller.scrollTop = 0
    return times
      .slice(1)
      .map((time, frame) => time - times[frame])
      .sort((a, b) => a - b)
  })
  console.log(
    `scrolling: a frame takes ${frames[100].toFixed(0)} ms in the median, ${frames[190].toFixed(0)} ms at the 95th percentile`,
  )

  await grid.locator('[aria-rowindex="4"]').getByRole('gridcell').first().dblclick()
  await timed('typing 12 characters, until their problem shows', async () => {
    await page.keyboard.type(' the cat and')
    await main
      .getByRole('region', { name: 'Row as the model gets it' })
      .getByText('has 19 tokens')
      .or(main.getByText('has 20 tokens'))
      .first()
      .waitFor()
  })
  await page.keyboard.press('Enter')
  await page.keyboard.press('ArrowUp')
  await expect(status).toContainText('1 bad. Saved.')
  await page.screenshot({ path: join(packageRoot, 'docs/images/prompts.png') })
})
