<script setup lang="ts">
import { useSession } from '../stores/session'
import EmptyState from './EmptyState.vue'

defineProps<{ title: string; text: string; needs?: 'prompts' | 'transports' | null }>()
const session = useSession()
const steps = { prompts: 'Add prompts', transports: 'Fit a transport' }
</script>

<template>
  <EmptyState :title :text>
    <p v-if="session.pendingJobs.length" class="badge">Jobs are running. A result appears here when it is ready.</p>
    <button v-else-if="needs" class="primary" @click="session.go(needs)">{{ steps[needs] }}</button>
    <slot v-else />
  </EmptyState>
</template>
