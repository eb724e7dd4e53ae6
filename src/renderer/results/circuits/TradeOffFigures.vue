<script setup lang="ts">
import { computed } from 'vue'
import type { ScoredCircuit } from '@shared/results'
import { tradeOffChart } from '../../charts/recovery'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import { usePalette } from '../../components/scheme'

const { circuits } = defineProps<{ circuits: ScoredCircuit[] }>()
const palette = usePalette()
const byUnit = computed(() => Map.groupBy(circuits, ({ edges }) => (edges ? 'edges' : 'nodes')))
</script>

<template>
  <CaptionedFigure
    v-for="[unit, own] in byUnit"
    :key="unit"
    :title="`Recovery against size in ${unit}`"
    caption="A diamond is a best trade-off: no circuit as small has a smaller gap. Grey points are the empty and random circuits."
  >
    <ChartView :chart="tradeOffChart(own, palette)" />
  </CaptionedFigure>
</template>
