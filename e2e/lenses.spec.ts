import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { packageRoot } from './support/app-window'
import { reference, test } from './support/desk'
import { expectShown } from './support/figures'
import { readPdf } from './support/pdf'

const prompt = 'When Cleo and Jon walked to the school, Jon handed a map to'
const fixtures = join(packageRoot, 'tests/fixtures')
const cases = readFileSync(join(fixtures, 'lenses.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
/** PyTorch's answer on tiny-gpt2. */
const answerTo = (word: string) => cases.find(({ args }) => args.includes(word)).expected

async function launchWithTransport(desk) {
  const window = await desk.launchWithModel()
  await window.go('Transports')
  await window.pick('Open transport file…', desk.file('jacobian.safetensors'))
  await window.main.getByRole('table', { name: 'Transports' }).waitFor()
  return window
}

const figureIn = async ({ main }, chart: string, row: string) =>
  new RegExp(`${row}: (\\S+?);?( |$)`).exec(await main.getByRole('img', { name: chart }).getAttribute('aria-label'))[1]

async function printed(window, desk) {
  await window.go('Report')
  await window.pick('Export PDF…', desk.file('report.pdf'))
  await expect(window.main.getByRole('status')).toContainText('Saved')
  return (await readPdf(desk.file('report.pdf'))).text
}

test('Lenses follows typing, pins, subtracts lanes and continues the prompt', async ({ desk }) => {
  const window = await launchWithTransport(desk)
  const { main, page } = window
  const detail = main.getByRole('region', { name: 'Selected cell' })
  const cell = (position, column) =>
    main
      .locator(`[aria-rowindex='${position + 2}']`)
      .getByRole('gridcell')
      .nth(column)
  await window.go('Lenses')
  await window.field('Track a token').fill(' Cleo')
  await page.keyboard.press('Enter')
  await window.field('Prompt').fill('When Cleo and Kit')
  await detail.getByRole('group', { name: 'random-j' }).waitFor()
  await window.field('Prompt').fill(prompt)
  await expect(main.getByRole('rowheader')).toHaveCount(15)

  await test.step('a difference of ranks, and the claim of a cell', async () => {
    await main.getByRole('combobox', { name: 'Difference' }).selectOption('Jacobian − Logit')
    for (const position of [2, 14]) {
      const [logit, fitted] = reference('lens').lanes.map(({ layers }) => layers[1].positions[position].tracked[0].rank)
      await expect(cell(position, 8)).toHaveText(/\d/)
      expectShown(await cell(position, 8).innerText(), Math.log2(logit / fitted))
    }
    await cell(14, 1).click()
    await page.keyboard.press('Shift+ArrowRight')
    await expect(detail.getByRole('note')).toContainText(
      'leaving block 1 at position 14, carried by the jacobian transport',
    )
  })

  await test.step('entropy, KL, the middle of a block and the continuation', async () => {
    const { lanes, tokens } = answerTo('--generate')
    const [logit, mid] = lanes.map(({ layers }) => layers[2].positions[17])
    await window.main.getByRole('button', { name: 'Lanes:' }).click()
    await main.getByRole('checkbox', { name: 'between attention and the MLP' }).check()
    await page.keyboard.press('Escape')
    await window.field('Continue by').fill('3')
    await expect(main.getByRole('rowheader').nth(17).locator('bdi')).toHaveAttribute(
      'title',
      new RegExp(`id ${tokens[17].id}$`),
    )
    await main.getByRole('combobox', { name: 'Difference' }).selectOption('Logit-mid − Logit')
    for (const [name, field] of [
      ['Entropy (nats)', 'entropy'],
      ['KL to the output (nats)', 'kl'],
    ]) {
      await main.getByRole('combobox', { name: 'Colour by' }).selectOption(name)
      expectShown(await cell(17, 10).innerText(), mid[field] - logit[field])
    }
  })

  await test.step('pinning', async () => {
    const curves = main.getByRole('region', { name: 'Pinned tokens' }).getByRole('img', { name: 'by layer' })
    await detail.getByTitle('Pin this token').first().click()
    await expect(curves).toHaveCount(2)
    await window.button('Unpin').first().click()
    await expect(curves).toHaveCount(1)
    await expect(curves).not.toHaveAccessibleName(/Cleo/)
  })
})

test('a saved protocol is prespecified, runs on another model, and prints with the other comparisons', async ({
  desk,
}) => {
  const window = await launchWithTransport(desk)
  const { main } = window
  await window.go('Prompts')
  await window.importPrompts(desk.file('prompts.jsonl'))
  await window.go('Compare')
  await main.getByRole('combobox', { name: 'Search rule' }).selectOption('one-layer')
  await window.field('That layer').fill('1')
  await main.getByRole('radio', { name: 'median' }).check()
  await window.button('Save protocol').click()
  await expect(main.getByRole('table', { name: 'Saved protocols' })).toContainText('prespecified')
  await window.button('Run').click()
  await expect(window.findings).toContainText('prespecified. It was saved at')
  expectShown(await figureIn(window, 'Contrasts', 'Against shifted'), answerTo('one-layer').shiftedContrast.value)

  await main.getByRole('combobox', { name: 'Search rule' }).selectOption('best')
  await window.button('Save protocol').click()
  await expect(main.getByRole('table', { name: 'Saved protocols' }).getByRole('row').first()).toContainText(
    'exploratory',
  )
  await window.button(prompt).click()
  await expect(window.field('Prompt')).toHaveValue(prompt)
  await expect(main.getByRole('img', { name: 'Rank of ·Cleo by layer' })).toBeVisible()

  await window.go('Model')
  await window.pick('Add folder…', join(fixtures, 'tiny-llama/model'))
  await main.getByRole('row', { name: 'tiny-llama' }).getByRole('button', { name: 'Use' }).click()
  await expect(main.getByRole('region', { name: 'Model in use' })).toContainText('tiny-llama')
  await window.go('Transports')
  await window.pick('Open transport file…', join(fixtures, 'tiny-llama/jacobian.safetensors'))
  await window.go('Compare')
  await window.button('Run again on tiny-llama/model').click()
  await expect(window.findings).toContainText('another model or other transports')
  await expect(window.findings).toContainText('best rank at layer 1')
  await expect(main.getByRole('table', { name: 'Other comparisons' })).toContainText('prespecified')

  const text = await printed(window, desk)
  for (const words of [
    'Gain by layer',
    'pass@k',
    'other comparisons on these prompts',
    '2 tiny-llama/model exploratory',
  ])
    expect(text).toContain(words)
})

test('an intervention shows PyTorch’s effects beside both baselines, and prints', async ({ desk }) => {
  const window = await launchWithTransport(desk)
  await window.go('Intervene')
  await window.field('Prompt').fill(prompt)
  await window.main.getByRole('radio', { name: 'Swap' }).check()
  for (const [label, text] of Object.entries({ Token: 'Cleo', 'Swap with': 'Jon', Layers: '0-1', Positions: 'all' }))
    await window.field(label).fill(text)
  await window.button('Intervene').click()

  const [logit, fitted] = answerTo('swap').lanes.map(({ curve }) => curve[2].effects[2].lane.value)
  expectShown(await figureIn(window, 'Against the baselines', 'less logit'), fitted - logit)
  await expect(window.main.getByRole('table', { name: 'Output before and after' }).getByRole('rowheader')).toHaveText([
    'before',
    'logit',
    'jacobian',
    'random',
  ])
  const text = await printed(window, desk)
  for (const words of ['Swapping the jacobian lane', 'Strength', 'The lanes at position 14'])
    expect(text).toContain(words)
})
