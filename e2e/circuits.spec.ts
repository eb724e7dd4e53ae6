import { readFileSync } from 'node:fs'
import { expect } from '@playwright/test'
import { reference, test } from './support/desk'
import { expectShown, numberIn } from './support/figures'
import { readPdf } from './support/pdf'

async function withPrompts(desk) {
  const window = await desk.launchWithModel()
  await window.go('Prompts')
  await window.importPrompts(desk.file('prompts.jsonl'))
  await expect(window.main.getByRole('status', { name: 'Task check' })).toContainText(/solves? this task/)
  return window
}

async function shownR({ main }) {
  const panel = main.getByRole('region', { name: 'Recovery' })
  await expect(panel).toHaveAttribute('aria-busy', 'false')
  return (await panel.locator('strong').innerText()).replace('R = ', '')
}

async function exportedText(window, path) {
  await window.go('Report')
  await window.pick('Export PDF…', path)
  await expect(window.main.getByRole('status')).toContainText('Saved')
  const { text, bitmaps } = await readPdf(path)
  expect(bitmaps).toBe(0)
  return text
}

test('from a patched cell to an edited, ablated and ranked circuit', async ({ desk }) => {
  const window = await withPrompts(desk)
  const { main } = window
  const { nodes, keepMlps } = JSON.parse(readFileSync(desk.file('heads.circuit.json'), 'utf8'))
  const [expected] = reference('recover', 'resample', 'heads.circuit.json').circuits

  await test.step('a cell shows its spread and attention, and joins the circuit', async () => {
    await window.go('Patching')
    await window.button('Patch').click()
    await window.button('a0.h1').click()
    const detail = main.getByRole('region', { name: 'Selected cell' })
    await expect(detail.getByRole('img', { name: /^Single prompts/ })).toBeVisible()
    await expect(detail.getByRole('img', { name: 'Attention by query and key' }).first()).toContainText('·Cleo')
    await window.button('Add to circuit').click()
    await main.getByRole('group', { name: /^Cells/ }).press('ArrowDown')
    await expect(detail).toContainText('a1.h1')
  })

  await test.step('paths and attribution', async () => {
    await window.field('Only paths to').fill('a3.h0<q>, a2.h1<v>')
    await window.button('Patch').click()
    await expect(main.getByRole('heading', { name: 'paths to a3.h0<q>, a2.h1<v>' })).toBeVisible()
    await window.button('Attribute').click()
    await expect(main.getByRole('img', { name: 'Direct logit attribution' }).locator('svg')).toContainText('MLP')
    await window.button('Check').click()
    await expect(main.getByRole('table', { name: 'Templates' })).toContainText('t1')
  })

  await test.step('the editor gives PyTorch’s R for the circuit that is clicked together', async () => {
    await window.go('Circuits')
    await expect(window.button('a0.h1')).toHaveAttribute('aria-pressed', 'true')
    await window.button('a0.h1').click()
    await main.getByRole('checkbox', { name: 'Keep every MLP' }).setChecked(Boolean(keepMlps))
    for (const [name, label] of nodes.map((node) => node.split('@'))) {
      await window.field('A click keeps a node at').selectOption({ label: label ?? 'Every position' })
      await window.button(name).click()
    }
    expectShown(await shownR(window), expected.recovery)
    await window.button('m2').click()
    await window.button('Undo').click()
    expectShown(await shownR(window), expected.recovery)
    await window.field('Name').fill('<b>mine</b>')
    await window.button('Save and ablate').click()
    await expect(main.getByRole('table', { name: 'Removals' }).locator('tbody tr')).toHaveCount(expected.size)
    await expect(main.getByRole('img', { name: 'Diagram of <b>mine</b>' }).first()).toContainText('S2')
  })

  await test.step('rows sort, open and differ', async () => {
    await window.go('Leaderboard')
    await window.pick('Add circuit file…', desk.file('heads-and-mlps.circuit.json'))
    await expect(main.getByRole('checkbox', { name: 'heads-and-mlps' })).toBeChecked()
    await window.button('Rank circuits').click()
    await window.finished(8)
    await expect(main.getByRole('table', { name: 'Rank under each ablation' }).getByRole('columnheader')).toHaveCount(4)

    const table = main.getByRole('table', { name: 'Leaderboard' })
    await window.button('R').click()
    const shown = (await table.locator('tbody td:nth-child(3)').allInnerTexts()).map(numberIn)
    expect(shown).toEqual(shown.toSorted((a, b) => a - b))

    await window.button('<b>mine</b>').click()
    await expect(main.getByRole('table', { name: 'By prompt' }).locator('tbody tr')).toHaveCount(8)
    await window.button('heads-and-mlps').click()
    const [other] = reference('recover', 'resample', 'heads-and-mlps.circuit.json').circuits
    const words = await main.getByRole('region', { name: 'Difference' }).innerText()
    expectShown(/ is (\S+) \(95%/.exec(words)[1], expected.recovery - other.recovery)
    expect(words).toContain('Shared nodes')
  })

  await test.step('the report has every kind', async () => {
    const text = await exportedText(window, desk.file('report.pdf'))
    const titles = [
      'Direct logit attribution',
      'The task, by template',
      'removal from <b>mine</b> costs',
      'R by template',
    ]
    for (const title of titles) expect(text).toContain(title)
  })
})

test('a task of one’s own, a discovered circuit, MIB’s format and the table by task', async ({ desk }) => {
  const window = await withPrompts(desk)
  const { main } = window

  await test.step('own task', async () => {
    await window.field('Task').selectOption('Your own…')
    await window.field('Templates').fill('When {name1} and {name2} walked to the {plaec}, {giver} handed a map to')
    await expect(main.getByRole('alert')).toContainText('{plaec} names no word list')
    await window.field('Templates').fill('When {name1} and {name2} walked to the {place}, {giver} handed a map to')
    await window.field('Word lists').fill('name: Cleo, Jon, Ben, Kit, Hal\nplace: school, garden')
    await window.field('Count').fill('12')
    await window.button('Generate').click()
    await expect(main.getByRole('status', { name: 'Rows' })).toContainText('12 rows')
    await expect(main.getByRole('grid', { name: 'Prompts' })).toContainText('giver')
  })

  await test.step('discovery', async () => {
    await window.go('Discovery')
    await window.field('Size').fill('40')
    await window.button('Discover').click()
    await expect(main.getByRole('heading', { name: 'Recovery against size, on held-out prompts' })).toBeVisible()
    await expect(main).toContainText(/CPR.*CMD/)
    await expect(main.getByRole('img', { name: /^Diagram/ }).locator('path')).toHaveCount(40)
    await window.pick('Export for MIB…', desk.file('mib.json'))
    await expect(main.getByText('Exported')).toBeVisible()
  })

  await test.step('MIB’s file opens once its sign is given, and its edges can be edited', async () => {
    await window.go('Circuits')
    await window.pick('Open file…', desk.file('mib.json'))
    await window.button('Positive').click()
    await shownR(window)
    await main
      .getByRole('button', { name: /^Remove .*->/ })
      .first()
      .click()
    await expect(main.getByRole('region', { name: 'Recovery' })).toContainText('39 edges')
  })

  await test.step('circuits × tasks', async () => {
    await window.go('Leaderboard')
    await window.pick('Add circuit file…', desk.file('heads.circuit.json'))
    await expect(main.getByRole('checkbox', { name: 'heads', exact: true })).toBeChecked()
    await main.getByRole('radio', { name: 'Circuits × tasks' }).check()
    await window.button('Rank on 2 sets').click()
    await window.finished(3)
    const table = main.getByRole('table', { name: 'Circuits by task' })
    await expect(table.getByRole('columnheader')).toHaveCount(3)
    await expect(table.getByRole('row', { name: /^my task/ })).toContainText('in-sample')
    // Its label S2 is not the new task's.
    const [lacking, scored] = await table
      .getByRole('row', { name: /^heads/ })
      .getByRole('cell')
      .allInnerTexts()
    expect(lacking).toBe('–')
    expectShown(scored.split(' ')[0], reference('recover', 'resample', 'heads.circuit.json').circuits[0].recovery)
  })

  expect(await exportedText(window, desk.file('report.pdf'))).toContain('Normalised recovery')
})
