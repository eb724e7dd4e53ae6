import { existsSync, readFileSync } from 'node:fs'
import { expect } from '@playwright/test'
import { startMockHub, type MockHub } from '../tests/mock-hub'
import { test } from './support/desk'

let hub: MockHub
const online = () => ({ HF_ENDPOINT: hub.url, HF_HUB_OFFLINE: '' })

test.beforeEach(async ({ desk }) => {
  const model = { folder: desk.file('model') }
  hub = await startMockHub({ 'lab/tiny@step8': model, 'openai-community/gpt2': model })
})
test.afterEach(() => hub.close())

test('a download shows progress, stops on Cancel, resumes, and then opens offline', async ({ desk }) => {
  const window = await desk.launch(online())
  await window.pick('New project…', desk.file('study'))
  await window.field('Hub id').fill('lab/tiny')
  await window.field('Revision').fill('step8')

  hub.faults.stallAfter = 100_000
  await window.button('Download and use').click()
  await expect(window.jobs).toContainText(/1\d\d kB of \d+ kB/)
  await window.jobs.getByRole('button', { name: 'Cancel' }).click()
  await window.finished(0)
  expect((await window.project()).settings.model).toBeNull()

  delete hub.faults.stallAfter
  await window.button('Download and use').click()
  await expect(window.main.getByRole('row', { name: 'lab/tiny@step8' })).toContainText('In use')
  expect(hub.requests.findLast(({ server }) => server === 'storage').range).toMatch(/^bytes=[1-9]/)
  const cached = desk.file(`huggingface/hub/models--lab--tiny/snapshots/${hub.commitOf('lab/tiny@step8')}`)
  expect(readFileSync(`${cached}/model.safetensors`).equals(readFileSync(desk.file('model/model.safetensors')))).toBe(
    true,
  )

  await window.app.close()
  const offline = await desk.launch()
  await offline.field('Prompt').fill('When Cleo')
  await expect(offline.main.getByRole('gridcell')).toHaveCount(4 * 3)
  await offline.page.getByLabel('Device').selectOption('cpu')
  await expect.poll(async () => (await offline.project()).settings.device).toBe('cpu')
})

test('the first screen’s button fetches the model and fills the views', async ({ desk }) => {
  const window = await desk.launch(online())
  await window.button('Run the example study').click()
  // The mock's GPT-2 is the tiny model, which lacks the published circuits' heads.
  await expect(window.page.getByRole('alert')).toContainText('do not fit')
  await window.page.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click()
  await window.finished(5)

  expect(existsSync(desk.file('documents/Lensbench/Example study/lensbench.sqlite'))).toBe(true)
  await expect(window.main.getByRole('columnheader')).toContainText(['Logit', 'preliminary', 'Random-J'])
  for (const view of ['Transports', 'Compare', 'Patching']) {
    await window.go(view)
    await expect(window.main.getByRole('img').first().locator('svg')).toBeVisible()
  }
})
