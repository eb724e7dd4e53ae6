<script setup lang="ts" generic="Choice extends string">
defineProps<{ label: string; choices: Record<Choice, string>; disabled?: boolean }>()
const chosen = defineModel<Choice>({ required: true })
</script>

<template>
  <label class="field">
    <span>{{ label }}</span>
    <select v-model="chosen" :aria-label="label" :disabled>
      <option v-for="(title, choice) in choices" :key="choice" :value="choice">{{ title }}</option>
    </select>
  </label>
</template>
