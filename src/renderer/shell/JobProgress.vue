<script setup lang="ts">
import { computed } from 'vue'
import type { Job } from '@shared/runs'
import { call } from '../bridge'
import { useSession } from '../stores/session'
import { bytes, duration, percent, whole } from '../text/numbers'

const { job } = defineProps<{ job: Job }>()
const session = useSession()
const share = computed(() => (job.progress?.total ? job.progress.done / job.progress.total : 0))
const count = computed(() => {
  if (!job.progress) return 'Starting…'
  const { done, total, unit } = job.progress
  if (unit === 'bytes') return `${bytes(done)} of ${bytes(total)}`
  return unit === 'steps' ? percent(share.value, 0) : `${whole(Math.floor(done))} of ${whole(total)} ${unit}`
})
</script>

<template>
  <div class="stack tight job">
    <strong>{{ job.title }}</strong>
    <progress :value="share" :aria-label="job.title" />
    <p class="caption">
      <template v-if="job.progress">{{ job.progress.stage }}<br /></template>{{ count }}
    </p>
    <div class="row">
      <span class="caption grow">{{
        job.secondsLeft === null ? '' : `${duration(Math.ceil(job.secondsLeft), 0)} left`
      }}</span>
      <button @click="session.attempt(() => call('cancelJob', job.id))">Cancel</button>
    </div>
  </div>
</template>

<style scoped>
.job {
  font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere;
}
</style>
