<script setup lang="ts">
import type { HalvesAgreement } from '@shared/transports'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import LinesChart from '../../components/LinesChart.vue'
import { usePalette } from '../../components/scheme'
import { layerAxis, layerLine } from './layer-lines'

defineProps<{ halves: HalvesAgreement[] }>()
const palette = usePalette()
const measures = { cosine: 'Cosine of the halves', relativeDifference: 'Relative difference' }
</script>

<template>
  <CaptionedFigure
    title="Agreement of the fit’s two halves"
    caption="The Jacobians of two halves of the sequences, over every way of halving them. The fit’s own sampling error is about half their relative difference."
  >
    <div class="columns">
      <LinesChart
        v-for="(name, field) in measures"
        :key="field"
        :lines="[layerLine(halves, field, { name, color: palette.lanes.jacobian })]"
        :x="layerAxis"
        :y="{ name, fromZero: field === 'relativeDifference' }"
      />
    </div>
  </CaptionedFigure>
</template>
