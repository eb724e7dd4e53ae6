import { expect } from '@playwright/test'
import { reference, test } from './support/desk'
import { expectShown } from './support/figures'
import { readPdf } from './support/pdf'

const prompt = 'When Cleo and Jon walked to the school, Jon handed a map to'

async function checkLenses({ main }) {
  const { lanes } = reference('lens')
  const detail = main.getByRole('region', { name: 'Selected cell' })
  await expect(detail.getByRole('group', { name: 'random-j' })).toContainText('rank')
  for (const [layer, position] of [
    [0, 14],
    [2, 9],
  ]) {
    await main
      .locator(`[aria-rowindex='${position + 2}']`)
      .getByRole('gridcell')
      .nth(layer)
      .click()
    for (const { name, layers } of lanes) {
      const { top, tracked } = layers[layer].positions[position]
      const lane = detail.getByRole('group', { name })
      await expect(lane.getByText(/rank \d+$/)).toHaveText(new RegExp(`rank ${tracked[0].rank}$`))
      await expect(lane.getByRole('listitem').first().locator('bdi')).toHaveAttribute(
        'title',
        new RegExp(`id ${top[0].id}$`),
      )
    }
    await expect(main.getByRole('gridcell', { selected: true })).toHaveCount(3)
  }
}

async function checkComparison({ main }) {
  const { lanes, contrast } = reference('compare')
  const rows = main.getByRole('table', { name: 'Each prompt' }).locator('tbody tr')
  for (const { prompts } of lanes) {
    await expect(rows).toContainText(prompts.map(({ rank, controlRank }) => `${rank} / ${controlRank}`))
  }
  const figureIn = async (chart, row) =>
    new RegExp(`${row}: (\\S+)`).exec(await main.getByRole('img', { name: chart }).getAttribute('aria-label'))[1]
  expectShown(await figureIn('Gain of each lane', 'Logit'), lanes[0].gain.value)
  expectShown(await figureIn('Gain of each lane', 'Jacobian'), lanes[1].gain.value)
  expectShown(await figureIn('Contrasts', 'Against logit'), contrast.value)
}

async function checkPatching({ main }) {
  const { recovery } = reference('patch', 'heads')
  await expect(main.getByRole('img', { name: 'Recovery by layer and head' }).locator('svg')).toContainText('0.74')
  const rows = main.locator('tbody tr')
  await expect(rows).toHaveCount(12)
  for (const row of await rows.all()) {
    const [site, shown] = await row.getByRole('cell').allInnerTexts()
    const [layer, head] = site.match(/\d+/g)
    expectShown(shown, recovery[layer][head])
  }
}

async function checkLeaderboard({ main, page }) {
  for (const ablation of ['resample', 'mean', 'zero']) {
    await main.getByRole('radio', { name: ablation }).check()
    await expect(main.getByRole('heading', { name: `under ${ablation} ablation` })).toBeVisible()
    const table = main.getByRole('table', { name: 'Leaderboard' })
    const row = table.getByRole('row').filter({ has: page.getByRole('rowheader', { name: 'heads', exact: true }) })
    const titles = await table.getByRole('columnheader').allInnerTexts()
    const cells = await row.locator('th, td').allInnerTexts()
    const [expected] = reference('recover', ablation, 'heads.circuit.json').circuits
    const columns = { R: 'recovery', Gap: 'gap', Normalised: 'normalizedRecovery', 'Bias-free': 'biasFreeRecovery' }
    for (const [title, field] of Object.entries(columns)) expectShown(cells[titles.indexOf(title)], expected[field])
    await expect(table.getByRole('rowheader', { name: 'empty' })).toBeVisible()
    await expect(table.getByRole('rowheader', { name: 'random' })).toHaveCount(2)
  }
}

test('a whole study shows PyTorch’s figures, prints as vectors, and is there after a restart', async ({ desk }) => {
  const window = await desk.launchWithModel()

  await test.step('prompts', async () => {
    await window.go('Prompts')
    await window.importPrompts(desk.file('prompts.jsonl'))
    const rows = window.main.getByRole('grid', { name: 'Prompts' }).locator('.body')
    await expect(rows).toHaveCount(8)
    await expect(rows.first()).toContainText('When·Cleo·and·Jon')
  })

  await test.step('fit', async () => {
    await window.go('Transports')
    await window.main.getByRole('radio', { name: 'A file' }).check()
    await window.field('Tokens').fill('40')
    await window.field('Skip first').fill('4')
    await window.pick('Fit Jacobian…', desk.file('corpus.jsonl'))
    await window.finished(1)
    await expect(window.main.getByRole('table', { name: 'Transports' })).toContainText('preliminary')
  })

  await test.step('lenses', async () => {
    await window.go('Lenses')
    await window.field('Prompt').fill(prompt)
    await window.field('Track a token').fill(' Cleo')
    await window.page.keyboard.press('Enter')
    await checkLenses(window)
    await window.button('Keep as a run').click()
    await window.finished(2)
  })

  await test.step('compare', async () => {
    await window.go('Compare')
    await window.field('Layers').fill('1-2')
    await window.button('Compare lanes').click()
    await checkComparison(window)
  })

  await test.step('patching', async () => {
    await window.go('Patching')
    await window.button('Patch').click()
    await checkPatching(window)
  })

  await test.step('leaderboard', async () => {
    await window.go('Leaderboard')
    await window.pick('Add circuit file…', desk.file('heads.circuit.json'))
    await window.button('Rank circuits').click()
    await window.finished(7)
    await checkLeaderboard(window)
  })

  const before = await window.project()
  const printed = await test.step('report', async () => {
    await window.go('Report')
    await window.pick('Export PDF…', desk.file('window.pdf'))
    await expect(window.main.getByRole('status')).toContainText('Saved')
    const pdf = await readPdf(desk.file('window.pdf'))
    const squeezed = (text) => text.replace(/\s/g, '')
    for (const { sentence } of before.runs) expect(squeezed(pdf.text)).toContain(squeezed(sentence))
    // An axis name from each chart, then a figure from each table.
    for (const words of ['Cosine of the halves', 'Gain (bits)', 'Head', 'a0.h1 0.744', 'heads 0.46']) {
      expect(pdf.text).toContain(words)
    }
    expect(pdf.bitmaps).toBe(0)
    expect(pdf.paths).toBeGreaterThan(300)
    return pdf
  })

  await test.step('restart', async () => {
    await window.app.close()
    const reopened = await desk.launch()
    await expect(reopened.field('Prompt')).toHaveValue(prompt)
    expect(await reopened.project()).toEqual(before)
    await checkLenses(reopened)
    await reopened.go('Runs')
    await reopened.main.getByRole('button', { name: /^Comparison/ }).click()
    await checkComparison(reopened)
    await reopened.go('Patching')
    await checkPatching(reopened)
    await reopened.go('Leaderboard')
    await checkLeaderboard(reopened)
  })

  await test.step('the command line prints the same report', async () => {
    await desk.command('report', '--project', 'study', '--out', 'cli.pdf')
    expect(await readPdf(desk.file('cli.pdf'))).toEqual(printed)
  })
})
