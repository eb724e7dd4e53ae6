import { renameSync, rmSync } from 'node:fs'
import { expect } from '@playwright/test'
import { test } from './support/desk'

const board = ['recover', '--model', 'model', '--prompts', 'prompts.jsonl', '--circuit', 'heads.circuit.json']

test('projects are renamed, duplicated and reopened, and the window comes back where it was', async ({ desk }) => {
  const window = await desk.launchWithModel()
  await window.store({ kind: 'lens', prompt: 'When Cleo' })
  await window.go('Project')
  await window.field('Name').fill('Names & <places>')
  await window.page.keyboard.press('Tab')
  await expect(window.page.getByRole('navigation')).toContainText('Names & <places>')

  await window.pick('Duplicate project…', desk.file('copy'))
  await expect.poll(async () => (await window.project()).name).toBe('copy')
  await window.store({ kind: 'lens', prompt: 'Jon' })
  await window.palette('open project names')
  await window.page.keyboard.press('Enter')
  await expect.poll(() => window.project()).toMatchObject({ folder: desk.file('study'), runs: [{ id: 1 }] })

  const bounds = { x: 40, y: 50, width: 1100, height: 700 }
  const boundsOf = ({ app }) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())
  await window.app.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), bounds)
  await expect.poll(() => boundsOf(window)).toEqual(bounds)
  await window.app.close()
  const reopened = await desk.launch()
  await expect(reopened.page.getByRole('navigation')).toContainText('Names & <places>')
  expect(await boundsOf(reopened)).toEqual(bounds)
})

test('a run from the command line appears, and is tagged, changed, compared, deleted and restored', async ({
  desk,
}) => {
  const window = await desk.launchWithModel()
  const rows = window.main.getByRole('table', { name: 'Runs', exact: true }).locator('tbody tr')
  await window.go('Runs')
  await desk.command(...board, '--project', 'study')
  await window.field('Run 1').check()
  await expect(window.main.getByRole('region', { name: 'Command' })).toContainText('lensbench rerun 1 --project .')
  await window.field('Tags').fill('paper, first')
  await window.field('Note').fill('Surprising')

  await window.field('Ablation').selectOption('zero')
  await window.button('Run again').click()
  await window.field('Run 2').check()
  const differing = window.main.getByRole('table', { name: 'Two runs' }).getByRole('row', { name: 'differs' })
  await expect(differing).toHaveText([/Ablation.*resample.*zero/])
  await expect(window.main.getByRole('img', { name: /R of heads across runs.*run 2: 0\.46/ })).toBeVisible()

  await window.field('Search').fill('surprising')
  await expect(rows).toHaveCount(1)
  await window.field('Search').fill('')
  await window.field('Tag').selectOption('paper')
  await expect(rows).toHaveCount(1)
  await window.button('Delete').click()
  await window.field('Tag').selectOption('All')
  await expect(rows).toHaveText([/zero ablation/])
  await window.button('Undo').click()
  await expect(rows).toHaveCount(2)
  expect((await window.project()).runs[1]).toMatchObject({ tags: ['paper', 'first'], note: 'Surprising' })
})

test('a packed project opens on another computer, which finds the model', async ({ desk }) => {
  const window = await desk.launchWithModel()
  await desk.command(
    'lens',
    '--model',
    'model',
    '--prompt',
    'When Cleo',
    '--transport',
    'jacobian.safetensors',
    '--project',
    'study',
  )
  await window.go('Project')
  await window.pick('Pack into one file…', desk.file('study.lensbench'))
  await expect(window.page.getByRole('status')).toContainText('study.lensbench')
  await window.app.close()
  rmSync(desk.file('study'), { recursive: true })
  renameSync(desk.file('model'), desk.file('their-model'))

  const other = await desk.launch({ LENSBENCH_HOME: desk.file('their-home') })
  await other.pick('Open packed project…', desk.file('study.lensbench'), desk.file('theirs'))
  await expect(other.jobs.getByRole('alert')).toContainText('is not here')
  await other.jobs.getByRole('button', { name: 'Dismiss' }).click()
  await other.go('Model')
  await other.pick('Add folder…', desk.file('their-model'))
  await expect.poll(async () => (await other.project()).settings.model.source).toBe(desk.file('their-model'))

  await other.go('Runs')
  await other.field('Run 1').check()
  await other.button('Run again').click()
  await other.finished(2)
  const [first, second] = await Promise.all([1, 2].map((id) => other.call('getRun', id)))
  expect(second.output.result.lanes).toEqual(first.output.result.lanes)
})
