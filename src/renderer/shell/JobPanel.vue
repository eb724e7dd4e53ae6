<script setup lang="ts">
import { computed } from 'vue'
import type { Job } from '@shared/runs'
import { call } from '../bridge'
import { useSession } from '../stores/session'
import JobProgress from './JobProgress.vue'

const session = useSession()
const waiting = computed(() => session.pendingJobs.slice(1))
/** Jobs that failed for one cause show it once. */
const failures = computed(() =>
  Map.groupBy(
    session.jobs.filter((job) => job.failure),
    (job) => job.failure!.message,
  ),
)
const dismiss = (jobs: Job[]) => session.attempt(() => Promise.all(jobs.map(({ id }) => call('cancelJob', id))))
</script>

<template>
  <section class="jobs stack" aria-label="Jobs" :aria-busy="session.pendingJobs.length > 0">
    <div v-for="[message, jobs] in failures" :key="message" class="failure stack tight" role="alert">
      <strong>Failed: {{ jobs[0]!.title }}{{ jobs.length > 1 ? ` and ${jobs.length - 1} more` : '' }}</strong>
      <p>{{ message }}</p>
      <button class="link" @click="dismiss(jobs)">Dismiss</button>
    </div>
    <JobProgress v-if="session.pendingJobs[0]" :job="session.pendingJobs[0]" />
    <p v-else class="caption">No job is running.</p>
    <div v-if="waiting.length" class="row caption">
      <span class="grow" :title="waiting.map(({ title }) => title).join('\n')">{{ waiting.length }} waiting</span>
      <button class="link" @click="session.attempt(() => call('cancelAllJobs'))">Cancel all</button>
    </div>
  </section>
</template>

<style scoped>
.jobs {
  gap: 8px;
  padding: 10px;
  overflow: auto;
  border-top: 1px solid var(--line);
  font-size: 11.5px;
}

.failure {
  margin-inline: -10px;
  padding: 6px 8px;
  border-left: 2px solid var(--danger);
  background: var(--danger-surface);
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.failure strong {
  color: var(--danger);
}
</style>
