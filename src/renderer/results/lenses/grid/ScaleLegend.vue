<script setup lang="ts">
import type { Legend } from '../../../charts/lens'
import { shade } from '../../../charts/scale'

defineProps<{ scale: Legend }>()
const steps = 40
const width = 136
</script>

<template>
  <div class="field">
    <span class="clipped">{{ scale.name }}</span>
    <svg :width :height="22" aria-hidden="true">
      <rect
        v-for="step in steps"
        :key="step"
        :x="((step - 1) * width) / steps"
        :width="width / steps + 0.5"
        height="9"
        :fill="shade(scale.stops, (step - 0.5) / steps).background"
      />
      <text v-for="{ text, share } in scale.ticks" :key="text" :x="share * width" y="21">{{ text }}</text>
    </svg>
  </div>
</template>

<style scoped>
svg {
  flex: none;
  margin-inline: 2px 10px;
  overflow: visible;
}

text {
  fill: var(--muted);
  font-size: 10px;
  text-anchor: middle;
}
</style>
