import { execFile } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { test as base } from '@playwright/test'
import { AppWindow, packageRoot } from './app-window'

const fixture = join(import.meta.dirname, '../../tests/fixtures/tiny-gpt2')
const cases = readFileSync(join(fixture, 'expected.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

/** PyTorch's answer to the reference command that has all these words. */
export const reference = (...words: string[]) =>
  cases.find(({ args }) => words.every((word) => args.includes(word))).expected

/** A user's computer: a copy of tiny-gpt2's files, settings and a model cache of its own, and no network. */
class Desk {
  private readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'lensbench-e2e-')))
  private readonly windows: AppWindow[] = []
  readonly env = {
    ...process.env,
    LENSBENCH_HOME: this.file('home'),
    HF_HOME: this.file('huggingface'),
    HF_HUB_CACHE: this.file('huggingface/hub'),
    HF_HUB_OFFLINE: '1',
    HF_TOKEN: '',
  }

  constructor() {
    cpSync(fixture, this.folder, { recursive: true })
  }

  file(name: string) {
    return join(this.folder, name)
  }

  async launch(env = {}) {
    const window = await AppWindow.launch({ ...this.env, ...env }, this.file('documents'))
    this.windows.push(window)
    return window
  }

  /** Run a command in this computer's folder. */
  async command(...args: string[]) {
    const launcher = join(packageRoot, 'bin/lensbench.js')
    return (await promisify(execFile)(process.execPath, [launcher, ...args], { env: this.env, cwd: this.folder }))
      .stdout
  }

  /** The window on a new project, with the tiny model chosen. */
  async launchWithModel() {
    const window = await this.launch()
    await window.pick('New project…', this.file('study'))
    await window.pick('Add folder…', this.file('model'))
    await window.button('Use').click()
    await window.page.getByRole('region', { name: 'Model in use' }).waitFor()
    return window
  }

  async clear() {
    for (const window of this.windows) await window.app.close()
    rmSync(this.folder, { recursive: true, force: true })
    return this.windows.flatMap(({ uncaught }) => uncaught)
  }
}

export const test = base.extend<{ desk: Desk }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  desk: async ({}, use) => {
    const desk = new Desk()
    await use(desk)
    base.expect(await desk.clear(), 'errors in the page').toEqual([])
  },
})
