<script setup lang="ts">
import type { Line } from '../charts/lines'

defineProps<{ lines: Omit<Line, 'points'>[] }>()
</script>

<template>
  <ul class="caption line-legend">
    <li v-for="{ name, color, dashed } in lines" :key="name">
      <i :style="{ borderColor: color, borderTopStyle: dashed ? 'dashed' : 'solid' }" />{{ name }}
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 0 14px;
  padding: 0;
  list-style: none;
}

i {
  display: inline-block;
  width: 16px;
  margin-right: 5px;
  border-top-width: 2px;
  vertical-align: middle;
}
</style>
