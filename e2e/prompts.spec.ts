import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { expect } from '@playwright/test'
import { seriousFindings } from './support/accessibility'
import { test } from './support/desk'

const linesOf = (path) => readFileSync(path, 'utf8').trim().split('\n').map(JSON.parse)

/** The Prompts view, and a hand on its table. */
async function openPrompts(desk) {
  const window = await desk.launchWithModel()
  await window.go('Prompts')
  const { main, page, app } = window
  const grid = main.getByRole('grid', { name: 'Prompts' })
  return {
    window,
    grid,
    status: main.getByRole('status', { name: 'Rows' }),
    detail: main.getByRole('region', { name: 'Row as the model gets it' }),
    cell: (row, column) =>
      grid
        .locator(`[aria-rowindex="${row + 1}"]`)
        .getByRole('gridcell')
        .nth(column),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key)
    },
    async paste(text) {
      await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), text)
      await page.keyboard.press('ControlOrMeta+v')
    },
    async drop(path) {
      const session = await page.context().newCDPSession(page)
      const drag = { x: 700, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } }
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, ...drag })
    },
    async exported() {
      await window.pick('Export…', desk.file('out.jsonl'))
      await expect(main).toContainText('Exported to')
      return linesOf(desk.file('out.jsonl'))
    },
  }
}

test('a messy spreadsheet is dropped, mapped, mended and imported again when it changes', async ({ desk }) => {
  const { window, status, detail, cell, drop, press, exported } = await openPrompts(desk)
  const { main } = window
  const rows = linesOf(desk.file('prompts.jsonl')).map(({ clean, corrupt, answers, distractors }) => ({
    clean,
    corrupt,
    answers: [answers[0].trim()],
    distractors: [distractors[0].trim()],
  }))
  const lines = rows.map((row) => `${Object.values(row).join(';')};checked`)
  const bad = [`;${rows[0].corrupt};Jon;Cleo;`, lines[0].replace(`;${rows[0].answers};`, ';Zyzzyva;')]
  const header = 'Sentence;CORRUPTED;Answer;Wrong answers;Notes'
  writeFileSync(
    desk.file('pilot.csv'),
    ['\ufeffPilot study;;;;', ';;;;', header, ...lines, ';;;;', ...bad, ''].join('\r\n'),
  )

  await drop(desk.file('pilot.csv'))
  await expect(main.getByRole('alert')).toContainText('no column of prompts')
  await expect(window.button('Import')).toBeDisabled()
  await window.field('Column Sentence').selectOption('Clean prompt')
  await expect(main.getByRole('status', { name: 'Preview' })).toContainText(
    '8 good rows. 18 answers got a leading space',
  )
  await expect(main.getByRole('alert')).toContainText(/2 bad rows.*Row 13: "Sentence" is empty.*Row 14: .*Zyzzyva/s)
  expect((await window.project()).promptSets).toEqual([])
  expect(await seriousFindings(window.page)).toEqual([])
  await window.button('Import without 2 bad rows').click()
  await expect(status).toContainText('8 rows, none bad.')
  await expect(main).toContainText('Left out 2 bad rows: 13, 14.')
  expect(await exported()).toEqual(rows)

  appendFileSync(desk.file('pilot.csv'), `${lines[1]}\r\n`)
  await window.go('Runs')
  await window.go('Prompts')
  await window.button('Import it again…').click()
  await window.button('Import and mend here').click()
  await expect(status).toContainText('10 rows, 1 bad.')
  await expect(main.getByRole('status', { name: 'Source file' })).toHaveCount(0)
  await window.button('Next bad row').click()
  await expect(detail).toContainText(/Row 14: .*Zyzzyva/)
  expect(await seriousFindings(window.page)).toEqual([])
  await press('ArrowRight', 'ArrowRight')
  await window.page.keyboard.type(`${rows[0].answers}\n`)
  await expect(status).toContainText('10 rows, none bad. Saved.')
  await expect(cell(9, 2)).toHaveText(`·${rows[0].answers}`)
  expect((await window.project()).promptSets).toMatchObject([{ name: 'pilot (edited)', count: 10, paired: true }])
})

test('a set is typed, pasted, undone, renamed and removed', async ({ desk }) => {
  const { window, status, detail, cell, press, paste, exported } = await openPrompts(desk)
  const { keyboard } = window.page
  await window.button('New set').click()
  await cell(1, 0).click()
  await keyboard.type('When Cleo met')
  await expect(detail).toContainText('When·Cleo·met')
  await keyboard.type(' Jon')
  await press('Tab')
  await keyboard.type('When Ben')
  await expect(detail).toContainText('lengths must be equal')
  await press('Escape')
  await expect(status).toContainText('none bad')

  await test.step('a label follows its token', async () => {
    await press('End')
    await keyboard.type('who')
    await expect(window.main.getByRole('alert')).toContainText('Write it as S2: 9')
    await keyboard.type(': 3\n')
    await expect(detail).toContainText('·Jonwho')
    await press('Home', 'Enter', 'ControlOrMeta+Home')
    await expect(window.field('Clean')).toBeFocused()
    await window.field('Clean').fill('When Cleo and Ben met Jon')
    await press('Enter')
    await expect(cell(1, 7)).toHaveText('who: 5')
  })

  await test.step('paste, copy and undo', async () => {
    await press('ControlOrMeta+Enter')
    await expect(window.field('Clean')).toBeFocused()
    await press('Escape')
    await paste('When Kit\tWhen Hal\t Jon\r\n"When\nEli"\t\tBen\r\n')
    await expect(status).toContainText('3 rows')
    await paste('Probe\tPrompt\nJon\t=When\n')
    await expect(status).toContainText('4 rows')
    await press('ControlOrMeta+c')
    expect(await window.app.evaluate(({ clipboard }) => clipboard.readText())).toBe('=When\t\t\t\tJon\t\t\t')
    await press('ControlOrMeta+a', 'ControlOrMeta+Delete')
    await expect(status).toContainText('1 row,')
    await press('ControlOrMeta+z', 'ControlOrMeta+z', 'ControlOrMeta+Shift+z')
    expect(await exported()).toEqual([
      { clean: 'When Cleo and Ben met Jon', positions: { who: 5 } },
      { clean: 'When Kit', corrupt: 'When Hal', answers: [' Jon'] },
      { clean: 'When\nEli', answers: ['Ben'] },
      { clean: '=When', probes: ['Jon'] },
    ])
  })

  await window.button('Rename…').click()
  await keyboard.type('<b>mine</b>\n')
  await expect(window.main.getByRole('combobox', { name: 'Prompt set' })).toHaveText('<b>mine</b>, 4 rows')
  await window.button('Remove set').click()
  await expect(window.main).toContainText('No prompts yet')
  await window.button('Bring it back').click()
  await expect(status).toContainText('4 rows')

  await test.step('an edit survives quitting at once', async () => {
    await cell(1, 0).click()
    await press('ControlOrMeta+Delete')
    await window.app.close()
    const next = await desk.launch()
    await expect.poll(async () => (await next.project())?.promptSets).toMatchObject([{ name: '<b>mine</b>', count: 3 }])
  })
})

test('50,000 rows import, scroll and edit, with only those in view in the page', async ({ desk }) => {
  const { window, grid, status, cell, press } = await openPrompts(desk)
  const rows = linesOf(desk.file('prompts.jsonl'))
  const lines = Array.from({ length: 50_000 }, (_, index) =>
    JSON.stringify({ ...rows[index % 8], template: `t${index}` }),
  )
  writeFileSync(desk.file('large.jsonl'), lines.join('\n'))
  await window.importPrompts(desk.file('large.jsonl'))
  await cell(1, 0).click()
  await press('ControlOrMeta+End', 'ArrowLeft')
  await expect(cell(50_000, 6)).toHaveText('t49999')
  expect(await grid.getByRole('row').count()).toBeLessThan(25)
  await window.page.keyboard.type('last\n')
  await expect(status).toContainText('50,000 rows, none bad. Saved.')
  await expect(cell(50_000, 6)).toHaveText('last')
})
