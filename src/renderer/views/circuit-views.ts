import CircuitsView from './circuits/CircuitsView.vue'
import DiscoveryView from './discovery/DiscoveryView.vue'
import LeaderboardView from './leaderboard/LeaderboardView.vue'
import PatchingView from './patching/PatchingView.vue'
import PromptsView from './prompts/PromptsView.vue'
import { runsOf, type View } from './view'

export const circuitViews = {
  prompts: { component: PromptsView, count: ({ promptSets }) => promptSets.length },
  patching: { component: PatchingView, count: runsOf('patch') },
  circuits: { component: CircuitsView, count: ({ circuits }) => circuits.filter(({ published }) => !published).length },
  discovery: { component: DiscoveryView, count: runsOf('discover') },
  leaderboard: { component: LeaderboardView, count: runsOf('recover') },
} satisfies Record<string, View>
