<script setup lang="ts">
import type { RunSummary } from '@shared/runs'

defineProps<{ runs: RunSummary[] }>()
const id = defineModel<number>()
</script>

<template>
  <select v-if="runs.length" v-model="id" aria-label="Run shown">
    <option v-for="run in runs" :key="run.id" :value="run.id">Run {{ run.id }}: {{ run.title }}</option>
  </select>
</template>

<style scoped>
select {
  max-width: 420px;
}
</style>
