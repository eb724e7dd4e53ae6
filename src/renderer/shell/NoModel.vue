<script setup lang="ts">
import EmptyState from '../components/EmptyState.vue'
import { useSession } from '../stores/session'
import JobProgress from './JobProgress.vue'

const session = useSession()
</script>

<template>
  <EmptyState
    v-if="session.pendingJobs[0]"
    title="Getting the model ready"
    text="A model is downloaded once, into the Hugging Face cache. The views fill as results arrive."
  >
    <JobProgress class="job" :job="session.pendingJobs[0]" />
  </EmptyState>
  <EmptyState v-else title="No model yet" text="Every view reads one model: one from the hub, or a folder of your own.">
    <button class="primary" @click="session.go('models')">Choose a model</button>
  </EmptyState>
</template>

<style scoped>
.job {
  width: 380px;
  text-align: left;
}
</style>
