import { expect } from '@playwright/test'
import { seriousFindings, viewTitles } from './support/accessibility'
import { test } from './support/desk'

test('no view has a serious finding from axe, light or dark, and terms explain themselves', async ({ desk }) => {
  const window = await desk.launchWithModel()
  const stored = ['--model', 'model', '--project', 'study', '--prompts', 'prompts.jsonl']
  await desk.command('recover', ...stored, '--circuit', 'heads.circuit.json')
  await desk.command('compare', ...stored, '--transport', 'jacobian.safetensors')
  const { promptSets, transports } = await window.project()
  const [prompts, lanes] = [promptSets[0].id, [transports[0].id]]
  await window.store(
    { kind: 'patch', prompts },
    { kind: 'discover', prompts, method: 'eap' },
    { kind: 'intervene', input: 'When Cleo', token: 'Jon', transports: lanes },
  )
  await window.go('Lenses')
  await window.field('Prompt').fill('When Cleo and Jon')
  await window.main.getByRole('gridcell').first().click()
  await window.go('Runs')
  await window.field('Run 1').check()

  const findings = []
  for (const colorScheme of ['light', 'dark']) {
    await window.page.emulateMedia({ colorScheme })
    for (const view of viewTitles) {
      await window.go(view)
      await expect(window.main.locator('[aria-busy=true]')).toHaveCount(0)
      findings.push(...(await seriousFindings(window.page)).map((finding) => `${view}, ${colorScheme}: ${finding}`))
    }
  }
  await window.palette('what is gain')
  await expect(window.page.getByRole('option', { name: 'What is Gain?' })).toContainText('in bits')
  expect([...findings, ...(await seriousFindings(window.page))]).toEqual([])

  await window.page.keyboard.press('Escape')
  await window.go('Transports')
  const heading = window.main.getByRole('heading', { name: 'Transports' })
  await heading.hover()
  await expect(heading).toHaveAttribute('title', /^Transport: A linear map/)
})
