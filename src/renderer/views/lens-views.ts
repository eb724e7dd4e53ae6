import CompareView from './compare/CompareView.vue'
import LensesView from './lenses/LensesView.vue'
import TransportsView from './transports/TransportsView.vue'
import { runsOf, type View } from './view'

export const lensViews = {
  lenses: { component: LensesView },
  transports: { component: TransportsView, count: ({ transports }) => transports.length },
  compare: { component: CompareView, count: runsOf('compare') },
} satisfies Record<string, View>
