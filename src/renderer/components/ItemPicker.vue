<script setup lang="ts">
defineProps<{ label: string; items: { id: string; name: string }[] }>()
const id = defineModel<string>()
</script>

<template>
  <label class="field">
    <span>{{ label }}</span>
    <select v-model="id" :disabled="!items.length">
      <option v-if="!items.length" :value="undefined">None yet</option>
      <option v-for="item in items" :key="item.id" :value="item.id">{{ item.name }}</option>
    </select>
  </label>
</template>
