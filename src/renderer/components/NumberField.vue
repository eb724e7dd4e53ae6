<script setup lang="ts">
defineProps<{ label: string; min?: number; max?: number; hint?: string; fractional?: boolean }>()
const value = defineModel<number>({ required: true })
</script>

<template>
  <label class="field" :title="hint">
    <span>{{ label }}</span>
    <input v-model.number="value" type="number" required :min :max :step="fractional ? 'any' : 1" />
  </label>
</template>
