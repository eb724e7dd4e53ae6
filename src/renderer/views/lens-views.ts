import CompareView from './compare/CompareView.vue'
import InterveneView from './intervene/InterveneView.vue'
import LensesView from './lenses/LensesView.vue'
import TransportsView from './transports/TransportsView.vue'
import { runsOf, type View } from './view'

export const lensViews = {
  lenses: { component: LensesView },
  transports: { component: TransportsView, count: ({ transports }) => transports.length },
  compare: { component: CompareView, count: runsOf('compare') },
  intervene: { component: InterveneView, count: runsOf('intervene') },
} satisfies Record<string, View>
