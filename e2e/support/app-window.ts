import { join } from 'node:path'
import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test'

export const packageRoot = join(import.meta.dirname, '../..')

/** The real app. Only the system's file dialogs are stood in for. */
export class AppWindow {
  /** What the page threw or logged as an error. A journey that leaves any fails. */
  readonly uncaught: string[] = []

  static async launch(env, documents: string) {
    const { LENSBENCH_PACKAGED: packaged, ELECTRON_EXEC_PATH: electron } = process.env
    const app = await _electron.launch({
      executablePath: packaged ?? electron,
      args: packaged ? [] : [packageRoot],
      env,
    })
    await app.evaluate(({ app }, folder) => app.setPath('documents', folder), documents)
    return new AppWindow(app, await app.firstWindow())
  }

  private constructor(
    readonly app: ElectronApplication,
    readonly page: Page,
  ) {
    page.setDefaultTimeout(60_000)
    page.on('pageerror', (error) => this.uncaught.push(error.message))
    page.on('console', (message) => message.type() === 'error' && this.uncaught.push(message.text()))
  }

  get main() {
    return this.page.getByRole('main')
  }

  get jobs() {
    return this.page.getByRole('region', { name: 'Jobs' })
  }

  get findings() {
    return this.main.getByRole('region', { name: 'Findings' })
  }

  button(name: string) {
    return this.main.getByRole('button', { name, exact: true })
  }

  field(label: string) {
    return this.main.getByLabel(label, { exact: true })
  }

  async go(view: string) {
    await this.page
      .getByRole('navigation')
      .getByRole('button', { name: new RegExp(`^${view}`) })
      .click()
  }

  /** What the next dialogs choose, in turn. */
  async willChoose(...paths: string[]) {
    await this.app.evaluate(({ dialog }, paths) => {
      const next = () => (paths.length > 1 ? paths.shift() : paths[0])
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [next()] })
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: next() })
    }, paths)
  }

  /** Press a button that opens dialogs, and choose `paths` there. */
  async pick(button: string, ...paths: string[]) {
    await this.willChoose(...paths)
    await this.button(button).click()
  }

  /** Open the command palette from the native menu, and type in it. */
  async palette(words: string) {
    await this.app.evaluate(({ Menu }) =>
      Menu.getApplicationMenu()
        .items.flatMap(({ submenu }) => submenu?.items ?? [])
        .find(({ accelerator }) => accelerator === 'CmdOrCtrl+K')
        .click(),
    )
    await expect(this.page.getByRole('combobox', { name: 'Command' })).toBeFocused()
    await this.page.keyboard.type(words)
  }

  /** Queue runs without going through their views. */
  async store(...orders) {
    const { length } = (await this.project()).runs
    for (const order of orders) expect(await this.call('queue', order)).not.toHaveProperty('failure')
    await this.finished(length + orders.length)
  }

  /** In the Prompts view, import a file that has no bad row. */
  async importPrompts(path: string) {
    await this.pick('Import file…', path)
    await this.button('Import').click()
    await this.main.getByRole('grid', { name: 'Prompts' }).waitFor()
  }

  /** The bridge, as the page has it. */
  call(name: string, input?: unknown) {
    return this.page.evaluate(([name, input]) => globalThis.lensbench.call(name, input), [name, input])
  }

  async project() {
    return (await this.call('snapshot')).output.state.project
  }

  /** Wait until the project has this many runs and no job is left. */
  async finished(runs: number, timeout = 200_000) {
    const stage = async () => {
      const { state, jobs } = (await this.call('snapshot')).output
      return { runs: state.project?.runs.length, jobs: jobs.map(({ title, failure }) => failure?.message ?? title) }
    }
    await expect.poll(stage, { timeout }).toEqual({ runs, jobs: [] })
  }
}
