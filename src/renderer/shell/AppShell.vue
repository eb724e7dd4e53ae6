<script setup lang="ts">
import { computed, type Component } from 'vue'
import type { ViewName } from '@shared/views'
import ErrorNote from '../components/ErrorNote.vue'
import { useSession } from '../stores/session'
import CompareView from '../views/compare/CompareView.vue'
import LeaderboardView from '../views/leaderboard/LeaderboardView.vue'
import LensesView from '../views/lenses/LensesView.vue'
import ModelsView from '../views/models/ModelsView.vue'
import PatchingView from '../views/patching/PatchingView.vue'
import PromptsView from '../views/prompts/PromptsView.vue'
import ReportView from '../views/report/ReportView.vue'
import RunsView from '../views/runs/RunsView.vue'
import StartView from '../views/start/StartView.vue'
import TransportsView from '../views/transports/TransportsView.vue'
import NoModel from './NoModel.vue'
import SideBar from './SideBar.vue'

const views: Record<ViewName, Component> = {
  start: StartView,
  models: ModelsView,
  prompts: PromptsView,
  lenses: LensesView,
  transports: TransportsView,
  compare: CompareView,
  patching: PatchingView,
  leaderboard: LeaderboardView,
  runs: RunsView,
  report: ReportView,
}

const session = useSession()
const current = computed(() =>
  session.model || session.view === 'start' || session.view === 'models' ? views[session.view] : NoModel,
)
</script>

<template>
  <div v-if="session.state" :key="session.project?.folder" class="shell">
    <SideBar v-if="session.project" :project="session.project" />
    <main>
      <KeepAlive><component :is="current" /></KeepAlive>
      <ErrorNote v-if="session.error" :message="session.error" @dismiss="session.error = null" />
    </main>
  </div>
  <ErrorNote v-else-if="session.error" :message="session.error" />
</template>

<style scoped>
.shell {
  display: flex;
  height: 100vh;
}

main {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
}
</style>
