import type { HandlersOf } from '@shared/window/call'
import type { runCalls } from '@shared/window/runs'
import { writeWhole } from '../../files/replace-file'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'

export function runHandlers(workbench: Workbench, dialogs: Dialogs): HandlersOf<typeof runCalls> {
  const { runs } = workbench
  return {
    getRun: (id) => workbench.getRun(id),
    traceRun: (id) => runs.trace(id),
    annotateRun: ({ run, ...annotation }) => runs.annotate(run, annotation),
    rerun: (order) => runs.again(order),
    exportRun: (id) =>
      dialogs.save('Save the run', `run-${id}`, 'json', (path) =>
        writeWhole(path, `${JSON.stringify(workbench.getRun(id))}\n`),
      ),
    deleteRuns: (ids) => runs.setDeleted(ids, true),
    restoreRuns: (ids) => runs.setDeleted(ids, false),
    listDeletedRuns: () => runs.listDeleted(),
  }
}
