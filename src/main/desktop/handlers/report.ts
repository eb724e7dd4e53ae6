import type { HandlersOf } from '@shared/window/call'
import type { reportCalls } from '@shared/window/report'
import { writeWhole } from '../../files/replace-file'
import { tableText } from '../../workbench/report/table-text'
import type { Workbench } from '../../workbench/workbench'
import type { Dialogs } from '../dialogs'
import { writeReport } from '../pdf'

export const reportHandlers = (workbench: Workbench, dialogs: Dialogs): HandlersOf<typeof reportCalls> => ({
  planReport: (plan) => workbench.planReport(plan),
  previewReport: (most) => workbench.report(most),
  exportReport() {
    const report = workbench.report()
    return dialogs.save('Export the report', report.title, 'pdf', (path) => writeReport(report, path))
  },
  saveTable: ({ table, format }) =>
    dialogs.save('Save the table', table.name, format, (path) => writeWhole(path, tableText(table, format))),
  saveChart: ({ name, format, content }) =>
    dialogs.save('Save the chart', name, format, (path) =>
      writeWhole(path, Buffer.from(content, format === 'png' ? 'base64' : 'utf8')),
    ),
})
