import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { app, type BrowserWindow } from 'electron'
import type { CallHandlers } from '@shared/calls'
import { InputError } from '@shared/failure'
import type { Workbench } from '../workbench/workbench'
import { choosePath, chooseReportFile, type Purpose } from './dialogs'
import { writeReport } from './pdf'

/** `name` or `owner/name`, with an optional `@revision`. No part starts with a dot, so it is never a path. */
const hubName = /^(\w[\w.-]*\/)?\w[\w.-]*(@\w[\w.-]*(\/\w[\w.-]*)*)?$/

function exampleFolder(): string {
  for (let number = 1; ; number++) {
    const folder = join(app.getPath('documents'), 'Lensbench', `Example study${number > 1 ? ` ${number}` : ''}`)
    if (!existsSync(folder)) return folder
  }
}

export function callHandlers(workbench: Workbench, window: BrowserWindow): CallHandlers {
  async function withPath<Result>(purpose: Purpose, use: (path: string) => Result | Promise<Result>) {
    const path = await choosePath(window, purpose)
    return path === null ? null : use(path)
  }
  const onFolder = (purpose: Purpose, use: (folder: string) => void) => () =>
    withPath(purpose, (folder) => {
      use(folder)
      return true as const
    })
  let listedModels: string[] = []

  return {
    snapshot: () => ({ state: workbench.state(), jobs: workbench.jobs() }),
    createProject: onFolder('newProject', (folder) => workbench.createProject(folder)),
    openProject: onFolder('project', (folder) => workbench.openProject(folder)),
    openRecentProject(folder) {
      if (!workbench.state().recentProjects.some((recent) => recent.folder === folder)) {
        throw new InputError(`${folder} is not among the recent projects. If it has moved, use Open project.`)
      }
      workbench.openProject(folder)
    },
    closeProject: () => workbench.closeProject(),
    runExampleStudy() {
      if (!workbench.state().project) workbench.createProject(exampleFolder())
      workbench.runExampleStudy()
    },

    async listModels() {
      const models = await workbench.listModels()
      listedModels = models.map(({ source }) => source)
      return models
    },
    addModelFolder: onFolder('models', (folder) => workbench.addModelFolder(folder)),
    removeModelFolder: (folder) => workbench.removeModelFolder(folder),
    chooseModel(model) {
      if (hubName.test(model) || listedModels.includes(model)) return workbench.chooseModel(model)
      throw new InputError(
        `“${model}” is not a hub id. Write one as openai-community/gpt2, or use Add folder for a model on this computer.`,
      )
    },
    listDevices: () => workbench.listDevices(),
    chooseDevice: (device) => workbench.chooseDevice(device),
    setBos: (bos) => workbench.setBos(bos),

    importPrompts: (options) => withPath('prompts', (path) => workbench.importPrompts(path, options)),
    generatePrompts: (origin) => workbench.generatePrompts(origin),
    inspectPrompts: ({ id, start, count }) => workbench.inspectPrompts(id, start, count),
    addCircuit: () => withPath('circuit', (path) => workbench.addCircuit(path)),
    addTransport: () => withPath('transport', (path) => workbench.addTransport(path)),

    lens: (order) => workbench.lens(order),
    storeLens: (order) => workbench.storeLens(order),
    queue: (order) => workbench.queue(order),
    queueFitOnFile: (order) => withPath('corpus', (path) => workbench.queue(order, path)),
    cancelJob: (id) => workbench.cancelJob(id),
    cancelAllJobs: () => workbench.cancelAllJobs(),
    getRun: (id) => workbench.getRun(id),
    async exportReport({ title, runs }) {
      const report = { title, runs: runs.map((id) => workbench.getRun(id)) }
      const path = await chooseReportFile(window, workbench.state().project!.name)
      if (path !== null) await writeReport(report, path)
      return path
    },
  }
}
