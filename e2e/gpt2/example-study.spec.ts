// `npm run screenshots`: the first screen's button on real GPT-2. It prints its times, and retakes the docs' pictures.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { packageRoot } from '../support/app-window'
import { test } from '../support/desk'

const online = {
  HF_HUB_CACHE: process.env.HF_HUB_CACHE ?? join(process.env.HF_HOME ?? join(homedir(), '.cache/huggingface'), 'hub'),
  HF_HUB_OFFLINE: '',
}

test('the example study on GPT-2', async ({ desk }) => {
  test.setTimeout(900_000)
  const window = await desk.launch(online)
  await window.page.setViewportSize({ width: 1280, height: 800 })
  await window.page.emulateMedia({ colorScheme: 'light' })
  const start = performance.now()
  const lap = (what) => console.log(`${((performance.now() - start) / 1000).toFixed(1)} s: ${what}`)

  await window.button('Run the example study').click()
  await window.main.getByRole('gridcell').first().waitFor()
  lap('the first lens')
  await window.finished(8, 800_000)
  lap('the whole study')
  for (const { title, seconds } of (await window.project()).runs.toReversed()) console.log(seconds.toFixed(1), title)

  for (const view of ['Lenses', 'Leaderboard']) {
    await window.go(view)
    await expect(window.main.locator('[aria-busy=true]')).toHaveCount(0)
    await expect(window.main).toContainText(view === 'Lenses' ? 'Random-J' : 'ioi-naive')
    await window.page.screenshot({ path: join(packageRoot, `docs/images/${view.toLowerCase()}.png`) })
  }
})
