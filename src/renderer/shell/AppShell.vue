<script setup lang="ts">
import { computed } from 'vue'
import ErrorNote from '../components/ErrorNote.vue'
import { useSession } from '../stores/session'
import { views } from '../views'
import CommandPalette from './CommandPalette.vue'
import NoModel from './NoModel.vue'
import SaveBar from './SaveBar.vue'
import SideBar from './SideBar.vue'

const session = useSession()
const current = computed(() =>
  session.model || session.view === 'start' || session.view === 'models' ? views[session.view].component : NoModel,
)
</script>

<template>
  <div v-if="session.state" :key="session.project?.folder" class="shell">
    <SideBar v-if="session.project" :project="session.project" />
    <main>
      <KeepAlive><component :is="current" /></KeepAlive>
      <ErrorNote v-if="session.error" :message="session.error" @dismiss="session.error = null" />
      <p v-if="session.saved" class="saved caption clipped" role="status">Saved {{ session.saved }}</p>
    </main>
  </div>
  <ErrorNote v-else-if="session.error" :message="session.error" />
  <SaveBar />
  <CommandPalette />
</template>

<style scoped>
.shell {
  display: flex;
  height: 100vh;
}

.saved {
  flex: none;
  padding: 4px 14px;
  border-top: 1px solid var(--line);
  background: var(--panel);
}

main {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
}
</style>
