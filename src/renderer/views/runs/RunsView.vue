<script setup lang="ts">
import { computed, ref } from 'vue'
import NoRunYet from '../../components/NoRunYet.vue'
import PageTurner from '../../components/PageTurner.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useRuns } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { deviceTitles, shortName } from '../../text/names'
import { duration, moment } from '../../text/numbers'

const session = useSession()
const runs = useRuns()
const pageSize = 50
const start = ref(0)
const all = computed(() => session.project?.runs ?? [])
</script>

<template>
  <ViewFrame title="Runs" question="Every stored result, with the whole request that made it.">
    <template #aside><PageTurner v-model="start" :total="all.length" :size="pageSize" /></template>
    <table v-if="all.length" aria-label="Runs">
      <thead>
        <tr>
          <th class="number">Run</th>
          <th>Result</th>
          <th>Model</th>
          <th>Device</th>
          <th>Started</th>
          <th class="number">Took</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="run in all.slice(start, start + pageSize)" :key="run.id">
          <td class="number muted">{{ run.id }}</td>
          <td class="result">
            <button class="link clipped" @click="runs.open(run)">{{ run.title }}</button>
            <p class="caption">{{ run.sentence }}</p>
          </td>
          <td :title="run.model">{{ shortName(run.model) }}</td>
          <td>{{ deviceTitles[run.device] }}</td>
          <td class="muted">{{ moment(run.startedAt) }}</td>
          <td class="number">{{ duration(run.seconds) }}</td>
        </tr>
      </tbody>
    </table>
    <NoRunYet
      v-else
      title="No runs yet"
      text="Fits, comparisons, sweeps, leaderboards and the readouts that you keep are stored here."
    >
      <button class="primary" @click="session.go('lenses')">Read a prompt in Lenses</button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
td {
  vertical-align: top;
  white-space: nowrap;
}

.result {
  width: 100%;
  max-width: 0;
  white-space: normal;
}

.result button {
  display: block;
  max-width: 100%;
}
</style>
