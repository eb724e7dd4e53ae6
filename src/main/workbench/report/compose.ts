import { arrange, type Report } from '@shared/report'
import type { Run } from '@shared/runs'
import type { Project } from '../project'
import { commandLine } from '../runs/command-line'

const pageColumns = 100

/** The report that the project's plan describes, or its first `most` parts. */
export function composeReport(project: Project, getRun: (id: number) => Run, most = Infinity): Report {
  const { store } = project
  const plan = store.settings.get().report
  const all = arrange(plan, store.runs.list())
  const leftOut = new Set<unknown>(plan.leftOut)
  const chosen = all.filter((part) => !leftOut.has(part))
  const parts = chosen.slice(0, most).map((part) => {
    if (typeof part !== 'number') return part
    const run = getRun(part)
    return { run, command: commandLine(run, store.folder, pageColumns) }
  })
  return { title: plan.title || project.name, paper: plan.paper, parts, leftOut: all.length - chosen.length }
}
