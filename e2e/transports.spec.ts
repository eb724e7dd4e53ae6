import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { packageRoot } from './support/app-window'
import { test } from './support/desk'

test('transports are fitted, extended, trained, imported, compared and exported', async ({ desk }) => {
  const window = await desk.launchWithModel()
  const rows = window.main.getByRole('table', { name: 'Transports' }).locator('tbody tr')
  const chart = (name) => window.main.getByRole('img', { name }).locator('svg')
  await window.go('Transports')
  await window.main.getByRole('radio', { name: 'A file' }).check()
  await window.field('Tokens').fill('40')
  await window.field('Skip first').fill('4')

  await window.field('Sequences').fill('2')
  await window.pick('Fit Jacobian…', desk.file('corpus.jsonl'))
  await window.finished(1)
  await window.field('Sequences').fill('3')
  await window.pick('Extend…', desk.file('corpus.jsonl'))
  await window.finished(2)
  expect((await window.call('getRun', 2)).output.result).toMatchObject({ sequences: 3, resumedFrom: 2 })
  for (const name of ['Cosine of the halves', 'Singular value', 'Cosine of the two maps']) {
    await expect(chart(name)).toBeVisible()
  }

  await window.pick('Export for jacobian-lens…', desk.file('lens.pt'))
  await expect(window.main.getByRole('status')).toContainText('lens.pt')
  await window.pick('Open transport file…', desk.file('lens.pt'))
  await expect(rows.first()).toContainText(/unverified.*imported from jacobian-lens/s)

  await window.main.getByRole('radio', { name: 'Tuned' }).check()
  await window.pick('Train tuned lens…', desk.file('corpus.jsonl'))
  await window.finished(3)
  await expect(chart('Held-out KL (nats) by step')).toBeVisible()
  await window.pick('Export for tuned-lens…', desk.file('exported'))
  await expect.poll(() => existsSync(desk.file('exported/config.json'))).toBe(true)

  cpSync(join(packageRoot, 'tests/fixtures/lenses/tuned'), desk.file('theirs'), { recursive: true })
  await window.pick('Open transport file…', desk.file('theirs/params.pt'))
  await expect(rows.first()).toContainText('imported from tuned-lens')

  writeFileSync(desk.file('long.jsonl'), readFileSync(desk.file('corpus.jsonl'), 'utf8').repeat(5000))
  await window.main.getByRole('radio', { name: 'Jacobian' }).check()
  await window.field('Sequences').fill('15000')
  await window.pick('Fit Jacobian…', desk.file('long.jsonl'))
  const live = window.main.getByRole('region', { name: 'Fit in progress' })
  await expect(live.getByRole('img', { name: 'Relative difference' })).toBeVisible()
  await window.jobs.getByRole('button', { name: 'Cancel' }).click()
  await expect(live).toBeHidden()
})
