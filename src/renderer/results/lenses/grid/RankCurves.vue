<script setup lang="ts">
import { computed } from 'vue'
import type { LensLane } from '@shared/results'
import { laneLine } from '../../../charts/lane-lines'
import { linesChart, type Line } from '../../../charts/lines'
import ChartView from '../../../components/ChartView.vue'
import LineLegend from '../../../components/LineLegend.vue'
import { isOnPaper, usePalette } from '../../../components/scheme'
import { visibleToken } from '../../../text/tokens'

const { probes, lanes, position } = defineProps<{ probes: string[]; lanes: LensLane[]; position: number }>()
const palette = usePalette()
const onPaper = isOnPaper()

const charts = computed(() =>
  probes.map((probe, index) => {
    const lines = lanes.map((lane): Line => ({
      ...laneLine(lane, palette.value),
      points: lane.layers.map(({ layer, positions }) => [layer, positions[position]?.tracked[index]!.rank ?? null]),
    }))
    const chart = linesChart(
      lines,
      { name: 'Layer', whole: true },
      { name: 'Rank', log: true, inverse: true },
      palette.value,
      128,
    )
    return { ...chart, label: `Rank of ${visibleToken(probe)} by layer` }
  }),
)
</script>

<template>
  <section aria-label="Pinned tokens">
    <div class="charts" :class="{ wrapped: onPaper }">
      <div v-for="(chart, index) in charts" :key="index" class="curve">
        <p class="row">
          <code class="clipped">{{ visibleToken(probes[index]!) }}</code>
          <span class="caption clipped">at position {{ position }}</span>
          <slot :index />
        </p>
        <ChartView :chart />
      </div>
    </div>
    <LineLegend
      v-if="lanes.length > 1 && (onPaper || lanes.some(({ name, kind }) => name !== kind))"
      :lines="lanes.map((lane) => laneLine(lane, palette))"
    />
  </section>
</template>

<style scoped>
.charts {
  display: flex;
  overflow: auto hidden;
}

.wrapped {
  flex-wrap: wrap;
}

.curve {
  flex: 1 0 260px;
  min-width: 0;
  max-width: 540px;
}

p {
  padding-left: 60px;
}
</style>
