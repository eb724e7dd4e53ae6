import { projectCommandNames, projectCommands } from '@shared/commands'
import { viewGroups, viewsIn } from '@shared/views'
import { call } from '../bridge'
import type { Palette } from '../charts/palette'
import { savable, savingsOf } from '../export/savings'
import { useRuns } from '../stores/runs'
import { useSession } from '../stores/session'
import { glossary } from '../text/glossary'

export interface Entry {
  title: string
  detail?: string
  act?: () => unknown
}

/** All that can be done just now. */
export function paletteEntries(palette: Palette): Entry[] {
  const [session, runs] = [useSession(), useRuns()]
  const { project, pendingJobs } = session
  const views = project ? [...viewGroups, { models: 'Model', start: 'Project' }].flatMap(viewsIn) : []
  const savings = [...document.querySelectorAll<HTMLElement>(savable)].flatMap((element) => savingsOf(element, palette))
  return [
    ...views.map(([view, title]) => ({ title: `Go to ${title}`, act: () => session.go(view) })),
    ...savings.map(({ label, save }) => ({ title: label, act: save })),
    ...projectCommandNames
      .filter((name) => project || !projectCommands[name].needsProject)
      .map((name) => ({ title: projectCommands[name].title, act: () => call(name) })),
    ...(project ? [{ title: 'Export the report as PDF…', act: () => call('exportReport') }] : []),
    ...pendingJobs.map(({ id, title }) => ({ title: `Cancel: ${title}`, act: () => call('cancelJob', id) })),
    ...session.otherProjects.map(({ name, folder }) => ({
      title: `Open project ${name}`,
      detail: folder,
      act: () => call('openRecentProject', folder),
    })),
    ...glossary.map(({ term, meaning }) => ({ title: `What is ${term}?`, detail: meaning })),
    ...(project?.runs ?? []).map((run) => ({ title: `Run ${run.id}: ${run.title}`, act: () => runs.open(run) })),
  ]
}
