import { promptFileExtensions } from '@shared/prompts'
import type { HandlersOf } from '@shared/window/call'
import type { promptCalls } from '@shared/window/prompts'
import { builtInPromptSets, readPasted, readTaskFile } from '../../workbench/input-files'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'
import { fileName } from '../file-name'

export const promptHandlers = ({ prompts }: Workbench, dialogs: Dialogs): HandlersOf<typeof promptCalls> => ({
  generatePrompts: (origin) => prompts.generate(origin),
  addBuiltInPrompts: (name) => prompts.addBuiltIn(name),
  listBuiltInPrompts: () => builtInPromptSets,
  openTask: () => dialogs.file('Open a task', ['json'], readTaskFile),
  newPrompts: () => prompts.addBlank(),

  choosePromptFile: () => dialogs.file('Import prompts', promptFileExtensions, (path) => prompts.offer(path)),
  offerPromptSource: (id) => prompts.offerSource(id),
  previewPrompts: (reading) => prompts.preview(reading),
  importPrompts: (order) => prompts.importOffered(order),
  checkPromptSource: (id) => prompts.checkSource(id),

  readPromptRows: (id) => JSON.stringify(prompts.get(id).rows),
  inspectPrompts: (rows) => prompts.inspect(rows),
  reviewPrompts: ({ paired, ...rows }) => prompts.review(rows, paired),
  readPasted,
  editPrompts: (edit) => prompts.edit(edit),
  renamePrompts: ({ id, name }) => prompts.rename(id, name),
  duplicatePrompts: (id) => prompts.duplicate(id),
  removePrompts: (id) => void prompts.remove(id),
  restorePrompts: () => prompts.restore(),
  exportPrompts: ({ id, format }) =>
    dialogs.save('Export the prompts', fileName(prompts.nameOf(id)), format, (path) =>
      prompts.export(id, path, format),
    ),
})
