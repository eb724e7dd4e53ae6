<script setup lang="ts">
defineProps<{
  label: string
  hint?: string
  size?: string
  placeholder?: string
  pattern?: string
  required?: boolean
}>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <label class="field" :title="hint">
    <span>{{ label }}</span>
    <input v-model="text" :size :placeholder :pattern :required />
  </label>
</template>
