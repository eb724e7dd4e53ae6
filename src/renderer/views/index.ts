import type { ViewName } from '@shared/views'
import { circuitViews } from './circuit-views'
import { lensViews } from './lens-views'
import ModelsView from './models/ModelsView.vue'
import ReportView from './report/ReportView.vue'
import RunsView from './runs/RunsView.vue'
import StartView from './start/StartView.vue'
import type { View } from './view'

export const views: Record<ViewName, View> = {
  ...lensViews,
  ...circuitViews,
  start: { component: StartView },
  models: { component: ModelsView },
  runs: { component: RunsView, count: ({ runs }) => runs.length },
  report: { component: ReportView },
}
