import { existsSync, readFileSync } from 'node:fs'
import { expect } from '@playwright/test'
import { test } from './support/desk'
import { readPdf } from './support/pdf'

const stored = ['--model', 'model', '--project', 'study', '--prompts', 'prompts.jsonl']

test('a report is composed, and its PDF reads back', async ({ desk }) => {
  const window = await desk.launchWithModel()
  await desk.command('recover', ...stored, '--circuit', 'heads.circuit.json', '--random-circuits', '70')
  await desk.command('compare', ...stored, '--transport', 'jacobian.safetensors', '--random', 'sign')
  await window.store({ kind: 'lens', prompt: '<s>\n東京 서울' }, { kind: 'lens', prompt: 'Left out' })

  await window.go('Report')
  await window.field('Title').fill('Names <b>& places')
  await window.main.getByRole('radio', { name: 'Letter' }).check()
  await window.main.getByRole('checkbox', { name: 'Left out' }).uncheck()
  await window.button('Add a note').click()
  await window.field('Heading of the note').fill('Aside')
  await window.field('Text of the note').fill('ひらがな and <i>markup</i>')
  await window.button('Move down').first().click()
  await expect(window.main.getByRole('region', { name: 'Preview' })).toContainText('2. Aside')
  await window.pick('Export PDF…', desk.file('window.pdf'))
  await expect(window.main.getByRole('status')).toContainText('Saved')

  const pdf = await readPdf(desk.file('window.pdf'))
  expect(pdf.size).toEqual([612, 792])
  expect(pdf.bitmaps).toBe(0)
  expect(pdf.bookmarks).toEqual(
    expect.arrayContaining(['Names <b>& places', 'Summary of findings', '2. Aside', 'Methods', 'Appendix: commands']),
  )
  for (const words of [
    'It leaves out 1 other run',
    'ひらがな and <i>markup</i>',
    'Table 1.',
    'Figure 1.',
    'The family sign keeps',
    'exploratory. It was not saved',
    'What these results do not show',
    'lensbench rerun 1 --project .',
    "$'<s>\\n東京 서울'",
    `Page 2 of ${pdf.pages.length}`,
  ]) {
    expect(pdf.text).toContain(words)
  }
  expect(pdf.text).not.toContain('Left out')
  // The leaderboard's 72 rows take several pages, and each has the header.
  const ofTable = pdf.pages.filter((page) => /random-\d+ like heads \S+ \[/.test(page))
  expect(ofTable.length).toBeGreaterThan(1)
  for (const page of ofTable) expect(page).toContain('95% interval')

  await desk.command('report', '--project', 'study', '--out', 'cli.pdf')
  expect(await readPdf(desk.file('cli.pdf'))).toEqual(pdf)
  await desk.command('report', '--project', 'study', '--out', 'a4.pdf', '--paper', 'a4')
  expect((await readPdf(desk.file('a4.pdf'))).size).toEqual([595, 842])
})

test('charts and tables are saved, by pointer and by keyboard, with all their pages', async ({ desk }) => {
  const window = await desk.launchWithModel()
  const compare = ['compare', '--model', 'model', '--project', 'study', '--tasks', 'ioi', '--count', '60']
  const { lanes } = JSON.parse(await desk.command(...compare, '--transport', 'jacobian.safetensors', '--json'))
  await window.go('Compare')
  const saved = async (name) => {
    await expect.poll(() => existsSync(desk.file(name))).toBe(true)
    return readFileSync(desk.file(name))
  }
  const fromPalette = async (words, name) => {
    await window.willChoose(desk.file(name))
    await window.palette(words)
    await window.page.keyboard.press('Enter')
    return saved(name)
  }

  await window.main.getByRole('img', { name: 'Gain of each lane' }).first().hover()
  await window.willChoose(desk.file('gain.svg'))
  await window.page.getByRole('toolbar', { name: 'Save' }).getByRole('button', { name: 'SVG' }).click()
  expect(String(await saved('gain.svg'))).toMatch(/^<svg.*Gain \(bits\)/s)
  expect((await fromPalette('save gain each lane png', 'gain.png')).toString('latin1', 1, 4)).toBe('PNG')

  const { columns, rows } = JSON.parse(await fromPalette('save each prompt json', 'prompts.json'))
  expect(rows).toHaveLength(60)
  const { rank, controlRank } = lanes[0].prompts[59]
  expect(rows[59][columns.findIndex((title) => title.includes('Logit'))]).toContain(`${rank} / ${controlRank}`)
  expect(
    String(await fromPalette('save each prompt csv', 'prompts.csv'))
      .trim()
      .split('\n'),
  ).toHaveLength(61)
})
