import LeaderboardView from './leaderboard/LeaderboardView.vue'
import PatchingView from './patching/PatchingView.vue'
import PromptsView from './prompts/PromptsView.vue'
import { runsOf, type View } from './view'

export const circuitViews = {
  prompts: { component: PromptsView, count: ({ promptSets }) => promptSets.length },
  patching: { component: PatchingView, count: runsOf('patch') },
  leaderboard: { component: LeaderboardView, count: runsOf('recover') },
} satisfies Record<string, View>
