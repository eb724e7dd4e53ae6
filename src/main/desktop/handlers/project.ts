import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { app } from 'electron'
import { InputError } from '@shared/failure'
import type { HandlersOf } from '@shared/window/call'
import type { projectCalls } from '@shared/window/project'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

function exampleFolder(): string {
  for (let number = 1; ; number++) {
    const folder = join(app.getPath('documents'), 'Lensbench', `Example study${number > 1 ? ` ${number}` : ''}`)
    if (!existsSync(folder)) return folder
  }
}

export const projectHandlers = (workbench: Workbench, dialogs: Dialogs): HandlersOf<typeof projectCalls> => ({
  snapshot: () => ({ state: workbench.state(), jobs: workbench.jobs.list() }),
  createProject: () =>
    dialogs.newFolder('Choose a folder for the new project', (path) => workbench.createProject(path)),
  openProject: () => dialogs.folder('Open a project folder', (path) => workbench.openProject(path)),
  openRecentProject(folder) {
    if (!workbench.state().recentProjects.some((recent) => recent.folder === folder)) {
      throw new InputError(`${folder} is not among the recent projects. If it has moved, use Open project.`)
    }
    workbench.openProject(folder)
  },
  renameProject: (name) => workbench.renameProject(name),
  duplicateProject: () =>
    dialogs.newFolder('Choose an empty folder for the copy', (path) => workbench.duplicateProject(path)),
  packProject: () =>
    dialogs.save('Pack the project', workbench.state().project?.name ?? '', 'lensbench', (path) =>
      workbench.packProject(path),
    ),
  openPackedProject: () =>
    dialogs.file('Open a packed project', ['lensbench'], (path) =>
      dialogs.newFolder('Choose an empty folder to unpack it in', (folder) =>
        workbench.openPackedProject(path, folder),
      ),
    ),
  closeProject: () => workbench.closeProject(),
  runExampleStudy() {
    if (!workbench.state().project) workbench.createProject(exampleFolder())
    workbench.runExampleStudy()
  },

  queue: (order) => workbench.queue(order),
  cancelJob: (id) => workbench.jobs.cancel(id),
  cancelAllJobs: () => workbench.jobs.cancelAll(),
})
