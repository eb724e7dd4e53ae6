<script setup lang="ts">
import type { TransportInfo } from '@shared/transports'
import { halvesChart } from '../../charts/halves'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import { usePalette } from '../../components/scheme'

defineProps<{ transport: TransportInfo }>()
const palette = usePalette()
</script>

<template>
  <CaptionedFigure
    v-if="transport.fit?.halves"
    title="Agreement of the fit’s two halves"
    caption="The Jacobians of alternate sequences, compared by layer. A settled fit has a cosine near 1 and a relative difference near 0."
  >
    <div class="columns">
      <ChartView :chart="halvesChart(transport.fit.halves, 'cosine', palette)" />
      <ChartView :chart="halvesChart(transport.fit.halves, 'relativeDifference', palette)" />
    </div>
  </CaptionedFigure>
  <p v-else class="muted">
    {{ transport.fit ? 'One sequence has no halves to compare.' : 'The file does not say how it was fitted.' }}
  </p>
</template>
