<script setup lang="ts">
import type { Setting } from '../text/settings'

defineProps<{ settings: Setting[] }>()
</script>

<template>
  <dl>
    <div v-for="([name, value], index) in settings" :key="index">
      <dt>{{ name }}</dt>
      <dd>{{ value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: flex;
  flex-wrap: wrap;
  gap: 1px 16px;
  font-size: 11px;
}

div {
  display: flex;
  gap: 5px;
}

dt {
  color: var(--muted);
  white-space: nowrap;
}

dd {
  overflow-wrap: anywhere;
}
</style>
