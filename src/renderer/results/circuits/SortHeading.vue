<script setup lang="ts">
import { computed } from 'vue'
import { isOnPaper } from '../../components/scheme'

export interface Sorting {
  by: string
  descending: boolean
}

const { by, hint = undefined } = defineProps<{ by: string; hint?: string }>()
const sorting = defineModel<Sorting>({ required: true })
const onPaper = isOnPaper()
const order = computed(() =>
  sorting.value.by !== by ? undefined : sorting.value.descending ? 'descending' : 'ascending',
)
</script>

<template>
  <th :aria-sort="order" :title="hint">
    <slot v-if="onPaper" />
    <button v-else @click="sorting = { by, descending: order === 'ascending' }"><slot /></button>
  </th>
</template>

<style scoped>
button,
button:hover:enabled {
  position: relative;
  min-height: 0;
  padding: 0;
  border: 0;
  background: none;
  text-align: inherit;
  white-space: normal;
}

button:hover:enabled,
[aria-sort] button {
  color: var(--ink);
}

[aria-sort] button::after {
  position: absolute;
  bottom: -9px;
  left: 50%;
  font-size: 7px;
  translate: -50%;
  content: '▲' / '';
}

[aria-sort='descending'] button::after {
  content: '▼' / '';
}
</style>
