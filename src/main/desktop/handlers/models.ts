import { InputError } from '@shared/failure'
import type { HandlersOf } from '@shared/window/call'
import type { modelCalls } from '@shared/window/project'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

/** `name` or `owner/name`, with an optional `@revision`. No part starts with a dot, so it is never a path. */
const hubName = /^(\w[\w.-]*\/)?\w[\w.-]*(@\w[\w.-]*(\/\w[\w.-]*)*)?$/

export function modelHandlers({ models }: Workbench, dialogs: Dialogs): HandlersOf<typeof modelCalls> {
  let listed: string[] = []
  return {
    async listModels() {
      const library = await models.list()
      listed = library.map(({ source }) => source)
      return library
    },
    addModelFolder: () =>
      dialogs.folder('Add a model’s folder, or a folder of models', (path) => models.addFolder(path)),
    removeModelFolder: (folder) => models.removeFolder(folder),
    chooseModel(model) {
      if (hubName.test(model) || listed.includes(model)) return models.choose(model).id
      throw new InputError(
        `“${model}” is not a hub id. Write one as openai-community/gpt2, or use Add folder for a model on this computer.`,
      )
    },
    listDevices: () => models.listDevices(),
    chooseDevice: (device) => models.chooseDevice(device),
    setBos: (bos) => models.setBos(bos),
  }
}
