// `npm run screenshots`: the first screen's button on real GPT-2. It prints its times, retakes the manual's pictures
// and its sample report, and leaves a picture of every view in test-results.
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { seriousFindings, viewTitles } from '../support/accessibility'
import { packageRoot } from '../support/app-window'
import { test } from '../support/desk'
import { online } from './online'

const inManual = ['Lenses', 'Patching', 'Leaderboard', 'Compare']

test('the example study on GPT-2', async ({ desk }, { outputDir }) => {
  test.setTimeout(900_000)
  const window = await desk.launch(online)
  await window.page.setViewportSize({ width: 1280, height: 800 })
  const start = performance.now()
  const lap = (what) => console.log(`${((performance.now() - start) / 1000).toFixed(1)} s: ${what}`)

  await window.button('Run the example study').click()
  await window.main.getByRole('gridcell').first().waitFor()
  lap('the first lens')
  await window.finished(8, 800_000)
  lap('the whole study')
  const { runs } = await window.project()
  for (const { title, seconds } of runs.toReversed()) console.log(`  ${seconds.toFixed(1)} s: ${title}`)

  // The sample is small: it does without the lone logit lens, and two of the ablations.
  const leftOut = runs.filter(({ id, title }) => id === 1 || /(mean|zero) ablation/.test(title)).map(({ id }) => id)
  await window.call('planReport', { title: 'Indirect objects in GPT-2 small', leftOut })
  await window.willChoose(join(packageRoot, 'docs/sample-report.pdf'))
  expect(await window.call('exportReport')).not.toHaveProperty('failure')
  await window.willChoose(join(outputDir, '../example.lensbench'))
  await window.call('packProject')

  for (const colorScheme of ['light', 'dark']) {
    await window.page.emulateMedia({ colorScheme })
    for (const view of viewTitles) {
      await window.go(view)
      await window.page.mouse.move(0, 0)
      // Nothing says when a view's last figure has come.
      await window.page.waitForTimeout(2000)
      const path = join(outputDir, `${view.toLowerCase()}-${colorScheme}.png`)
      await window.page.screenshot({ path })
      if (colorScheme === 'light' && inManual.includes(view))
        copyFileSync(path, join(packageRoot, `docs/images/${view.toLowerCase()}.png`))
      expect.soft(await seriousFindings(window.page), `${view}, ${colorScheme}`).toEqual([])
    }
  }
})
