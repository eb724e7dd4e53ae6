<script setup lang="ts">
import { linesChart, type Line, type LineAxis } from '../charts/lines'
import ChartView from './ChartView.vue'
import LineLegend from './LineLegend.vue'
import { usePalette } from './scheme'

defineProps<{ lines: Line[]; x: LineAxis; y: LineAxis }>()
const palette = usePalette()
</script>

<template>
  <div>
    <ChartView :chart="linesChart(lines, x, y, palette)" />
    <LineLegend v-if="lines.length > 1" :lines />
  </div>
</template>
