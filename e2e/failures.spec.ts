import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { expect } from '@playwright/test'
import { test } from './support/desk'

test('bad input gets its place and cause, and changes nothing', async ({ desk }) => {
  const window = await desk.launchWithModel()
  const before = await window.project()
  const alert = window.page.getByRole('alert')

  await window.field('Hub id').fill('nobody/nothing')
  await window.button('Download and use').click()
  await expect(alert).toContainText(/nobody\/nothing.*HF_HUB_OFFLINE/s)
  await alert.getByRole('button', { name: 'Dismiss' }).click()

  await window.go('Prompts')
  for (const [row, message] of [
    ['{"clean": "When", "answers": [" Zyzzyva"]}', /Row 2.*Zyzzyva/s],
    ['{"clean": "When Cleo and", "corrupt": "When Jon"}', /Row 2.*tokens/s],
    ['{"clean": "When', /(Row|Line) 2.*JSON/is],
  ]) {
    writeFileSync(desk.file('bad.jsonl'), `{"clean": "When"}\n${row}\n`)
    await window.pick('Import file…', desk.file('bad.jsonl'))
    await expect(alert).toContainText(message)
  }

  await window.go('Leaderboard')
  await window.pick('Add circuit file…', desk.file('bad.jsonl'))
  await expect(alert).toContainText('bad.jsonl')
  await window.go('Transports')
  await window.pick('Open transport file…', desk.file('model/model.safetensors'))
  await expect(alert).toContainText('model.safetensors')
  await window.go('Project')
  await window.pick('Open project…', desk.file('model'))
  await expect(alert).toContainText('holds no Lensbench project')

  expect(await window.project()).toEqual(before)
  expect(existsSync(desk.file('model/lensbench.sqlite'))).toBe(false)
})

/** Start a fit that would run for minutes, and wait until it is under way. */
async function startLongFit(window, desk) {
  writeFileSync(desk.file('long.jsonl'), readFileSync(desk.file('corpus.jsonl'), 'utf8').repeat(20_000))
  await window.go('Transports')
  await window.main.getByRole('radio', { name: 'A file' }).check()
  await window.field('Sequences').fill('60000')
  await window.field('Skip first').fill('4')
  await window.pick('Fit Jacobian…', desk.file('long.jsonl'))
  await expect(window.jobs).toContainText(/of 60,000 sequences.*left/s)
}

test('lenses answer during a fit, and Cancel leaves no run', async ({ desk }) => {
  const window = await desk.launchWithModel()
  await startLongFit(window, desk)
  await window.go('Lenses')
  await window.field('Prompt').fill('When Cleo')
  await expect(window.main.getByRole('gridcell')).toHaveCount(4 * 3)

  await window.jobs.getByRole('button', { name: 'Cancel' }).click()
  await window.finished(0)
  expect((await window.project()).transports).toEqual([])
})

test('when the engine dies its job fails with a message, and the app goes on', async ({ desk }) => {
  const window = await desk.launchWithModel()
  await startLongFit(window, desk)
  const killed = await window.app.evaluate(() =>
    process
      ._getActiveHandles()
      .filter(({ spawnargs }) => spawnargs?.at(-1).endsWith('engine.js'))
      .map((engine) => engine.kill('SIGKILL')),
  )
  expect(killed).toContain(true)
  await expect(window.page.getByRole('alert')).toContainText('The engine stopped unexpectedly')

  await window.go('Lenses')
  await window.field('Prompt').fill('When Cleo')
  await expect(window.main.getByRole('gridcell')).toHaveCount(4 * 3)
  expect((await window.project()).runs).toEqual([])
})
