<script setup lang="ts">
import type { ProjectState } from '@shared/project'
import { viewGroups, viewsIn, type ViewName } from '@shared/views'
import { useSession } from '../stores/session'
import { shortName } from '../text/names'
import { views } from '../views'
import DevicePicker from './DevicePicker.vue'
import JobPanel from './JobPanel.vue'

const { project } = defineProps<{ project: ProjectState }>()
const session = useSession()
const current = (view: ViewName) => (session.view === view ? 'page' : undefined)
</script>

<template>
  <aside>
    <nav aria-label="Views">
      <button class="place" :aria-current="current('start')" :title="project.folder" @click="session.go('start')">
        <small>Project</small><strong class="clipped">{{ project.name }}</strong>
      </button>
      <button
        class="place"
        :aria-current="current('models')"
        :title="session.model?.source"
        @click="session.go('models')"
      >
        <small>Model</small>
        <strong class="clipped">{{ session.model ? shortName(session.model.source) : 'Choose…' }}</strong>
      </button>
      <template v-for="(group, index) in viewGroups" :key="index">
        <hr />
        <button
          v-for="[view, title] in viewsIn(group)"
          :key="view"
          :aria-current="current(view)"
          @click="session.go(view)"
        >
          {{ title }}<small aria-hidden="true">{{ views[view].count?.(project) || '' }}</small>
        </button>
      </template>
    </nav>
    <DevicePicker :device="project.settings.device" />
    <JobPanel />
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex: 0 0 176px;
  flex-direction: column;
  min-width: 0;
  border-right: 1px solid var(--line);
  background: var(--panel);
}

nav {
  display: flex;
  flex: 1 0 auto;
  flex-direction: column;
  gap: 1px;
  padding: 6px 4px;
}

nav button {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 5px 6px;
  border: 0;
  background: none;
  text-align: left;
}

nav .place {
  flex-direction: column;
  align-items: stretch;
  padding-block: 3px;
  font-size: 12px;
}

nav button[aria-current],
nav button[aria-current]:hover:enabled {
  background: var(--selected);
  color: var(--accent);
}

small {
  color: var(--muted);
  font-size: 11px;
}

hr {
  margin: 5px -4px;
  border: 0;
  border-top: 1px solid var(--line);
}
</style>
