<script setup lang="ts">
defineProps<{ label: string; min?: number; max?: number; hint?: string }>()
const value = defineModel<number>({ required: true })
</script>

<template>
  <label class="field" :title="hint">
    <span>{{ label }}</span>
    <input v-model.number="value" type="number" required :min :max />
  </label>
</template>
