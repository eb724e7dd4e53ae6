// Every path that the window reads or writes is chosen here, by the user.
import { join } from 'node:path'
import { app, dialog, type BrowserWindow, type OpenDialogOptions } from 'electron'

const file = (title: string, extensions: string[]): OpenDialogOptions => ({
  title,
  properties: ['openFile'],
  filters: [
    { name: extensions.map((extension) => `.${extension}`).join(', '), extensions },
    { name: 'All files', extensions: ['*'] },
  ],
})

const purposes = {
  newProject: {
    title: 'Choose a folder for the new project',
    buttonLabel: 'Create project',
    properties: ['openDirectory', 'createDirectory', 'promptToCreate'],
  },
  project: { title: 'Open a project folder', properties: ['openDirectory'] },
  models: { title: 'Add a model’s folder, or a folder of models', properties: ['openDirectory'] },
  prompts: file('Import prompts', ['jsonl', 'json']),
  corpus: file('Choose a corpus', ['jsonl', 'txt']),
  circuit: file('Add a circuit', ['json']),
  transport: file('Open a transport', ['safetensors']),
} satisfies Record<string, OpenDialogOptions>

export type Purpose = keyof typeof purposes

export async function choosePath(window: BrowserWindow, purpose: Purpose): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, purposes[purpose])
  return canceled ? null : filePaths[0]!
}

export async function chooseReportFile(window: BrowserWindow, projectName: string): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: 'Export the report',
    defaultPath: join(app.getPath('documents'), `${projectName}.pdf`),
    filters: [{ name: 'PDF', extensions: ['pdf'] }],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  return canceled ? null : filePath
}
