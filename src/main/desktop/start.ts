import { join, resolve } from 'node:path'
import { app, dialog } from 'electron'
import { toFailure } from '@shared/failure'
import { Workbench } from '../workbench/workbench'
import { Dialogs } from './dialogs'
import { callHandlers } from './handlers'
import { answerCalls, answerDrops } from './ipc'
import { installMenu } from './menu'
import { pageUrl, servePages } from './pages'
import { createWindow, notify } from './window'

function reopenLastProject(workbench: Workbench): void {
  const [last] = workbench.state().recentProjects
  try {
    if (last) workbench.openProject(last.folder)
  } catch (error) {
    void dialog.showMessageBox({
      type: 'warning',
      message: 'The last project did not open',
      detail: toFailure(error).message,
    })
  }
}

export async function startDesktop(): Promise<void> {
  const home = process.env.LENSBENCH_HOME
  if (home) app.setPath('userData', join(resolve(home), 'window'))
  await app.whenReady()
  servePages()

  const workbench = new Workbench()
  // The menu comes first, so that the window's size allows for it.
  installMenu((notice) => notify(window, notice))
  const window = createWindow(workbench.preferences)
  answerCalls(window, callHandlers(workbench, new Dialogs(window)))
  answerDrops(window, (path) => workbench.prompts.offer(path))
  workbench.on('state', (state) => notify(window, { kind: 'state', state }))
  workbench.on('jobs', (jobs) => notify(window, { kind: 'jobs', jobs }))

  app.once('will-quit', (event) => {
    event.preventDefault()
    void workbench.close().finally(() => app.exit())
  })
  window.on('closed', () => app.quit())

  const loaded = window.loadURL(pageUrl('index'))
  reopenLastProject(workbench)
  await loaded
}
