// Every path that the window reads or writes is chosen here, by the user.
import { join } from 'node:path'
import { app, dialog, type BrowserWindow, type OpenDialogOptions } from 'electron'

const filter = (extensions: string[]) => ({ name: extensions.map((name) => `.${name}`).join(', '), extensions })

/** Each method asks for a path and hands it to `use`, or gives null if the user cancels. */
export class Dialogs {
  constructor(private readonly window: BrowserWindow) {}

  file<Result>(title: string, extensions: string[], use: (path: string) => Result | Promise<Result>) {
    const filters = [filter(extensions), { name: 'All files', extensions: ['*'] }]
    return this.open({ title, filters, properties: ['openFile'] }, use)
  }

  folder<Result>(title: string, use: (path: string) => Result | Promise<Result>) {
    return this.open({ title, properties: ['openDirectory'] }, use)
  }

  newFolder<Result>(title: string, use: (path: string) => Result | Promise<Result>) {
    return this.open({ title, properties: ['openDirectory', 'createDirectory', 'promptToCreate'] }, use)
  }

  /** Returns the file that `write` was given. */
  async save(title: string, name: string, extension: string, write: (path: string) => unknown) {
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      title,
      defaultPath: join(
        app.getPath('documents'),
        `${name
          .replace(/[^\p{L}\p{N}_-]+/gu, ' ')
          .trim()
          .slice(0, 80)}.${extension}`,
      ),
      filters: [filter([extension])],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    if (canceled) return null
    await write(filePath)
    return filePath
  }

  private async open<Result>(options: OpenDialogOptions, use: (path: string) => Result | Promise<Result>) {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, options)
    return canceled ? null : use(filePaths[0]!)
  }
}
