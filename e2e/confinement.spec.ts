import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect } from '@playwright/test'
import { test } from './support/desk'

test('the page has only the bridge, and the bridge takes only its own calls and no paths', async ({ desk }) => {
  const window = await desk.launch()
  await window.pick('New project…', desk.file('study'))
  await expect(window.field('Hub id')).toBeVisible()
  const before = await window.project()

  expect(
    await window.app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    ),
  ).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  expect(await window.page.evaluate('[typeof require, typeof process, Object.keys(lensbench)]')).toEqual([
    'undefined',
    'undefined',
    ['call', 'drop', 'listen'],
  ])

  for (const [name, input, message] of [
    ['constructor', undefined, 'no call named'],
    ['getRun', '1', 'expected number'],
    ['openProject', desk.file('study'), 'expected undefined'],
    ['previewPrompts', { exact: false, columns: {}, path: desk.file('prompts.jsonl') }, 'path'],
    ['chooseModel', desk.file('model'), 'not a hub id'],
    ['openRecentProject', desk.file('model'), 'not among the recent'],
  ]) {
    expect((await window.call(name, input)).failure.message).toContain(message)
  }
  const drops = await window.page.evaluate(async (path) => {
    const made = await globalThis.lensbench.drop(Object.assign(new File([''], path), { path }))
    const named = await Promise.try(() => globalThis.lensbench.drop(path)).catch(() => 'thrown')
    return [made.failure.message, named]
  }, desk.file('prompts.jsonl'))
  expect(drops).toEqual([expect.stringContaining('not a file on this computer'), 'thrown'])
  expect(await window.project()).toEqual(before)
})

test('the page cannot run inline script, fetch, open a window or leave', async ({ desk }) => {
  const requests = []
  const server = createServer((request, response) => response.end(String(requests.push(request.url))))
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `http://127.0.0.1:${server.address().port}/`
  const window = await desk.launch()
  await expect(window.button('New project…')).toBeVisible()

  const outcomes = await window.page.evaluate(async (url) => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }))
    return {
      ran: 'ran' in globalThis,
      fetched: await fetch(url).then(Boolean, () => false),
      opened: Boolean(open(url)),
    }
  }, url)
  expect(outcomes).toEqual({ ran: false, fetched: false, opened: false })

  await window.app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    globalThis.stopped = new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    )
  })
  await window.page.evaluate((url) => location.assign(url), url)
  expect(await window.app.evaluate(() => globalThis.stopped)).toBe(true)
  expect(requests).toEqual([])
  expect(window.uncaught.splice(0).join()).toContain('Content Security Policy')
})

test('markup in a prompt stays text', async ({ desk }) => {
  const window = await desk.launchWithModel()
  await window.go('Lenses')
  await window.field('Prompt').fill('<i id="typed">Cleo</i>')
  await window.button('Keep as a run').click()
  await window.finished(1)
  for (const view of ['Runs', 'Report']) {
    await window.go(view)
    await expect(window.main).toContainText('<i id="typed">Cleo</i>')
    await expect(window.page.locator('#typed')).toHaveCount(0)
  }
})
