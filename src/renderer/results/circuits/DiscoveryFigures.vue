<script setup lang="ts">
import { computed } from 'vue'
import type { DiscoverResult } from '@shared/results'
import { curveChart, curveLines } from '../../charts/recovery'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import LineLegend from '../../components/LineLegend.vue'
import { usePalette } from '../../components/scheme'
import { decimal } from '../../text/numbers'
import CircuitDiagram from './CircuitDiagram.vue'
import { metricTitles } from './names'
import RecoveryTables from './RecoveryTables.vue'

const { result } = defineProps<{ result: DiscoverResult }>()
const palette = usePalette()
const where = computed(() => (result.inSample ? 'in-sample' : 'on held-out prompts'))
const caption = computed(() => {
  const { metric, emptyMetric, fullMetric, signedCurve, cpr, cmd, random } = result
  const areas =
    ` CPR, the area under the signed curve, is ${decimal(cpr, 3)} (random ${decimal(random.cpr, 3)}); higher is better. ` +
    `CMD, the area between 1 and the absolute curve, is ${decimal(cmd, 3)} (random ${decimal(random.cmd, 3)}); lower is better.`
  return (
    `${metricTitles[metric]}, from the empty circuit’s ${decimal(emptyMetric, 3)} as 0 to the whole model’s ` +
    `${decimal(fullMetric, 3)} as 1, with 95% intervals. The diamond is the circuit.${signedCurve ? areas : ''}`
  )
})
</script>

<template>
  <CaptionedFigure v-if="result.curve.length" :title="`Recovery against size, ${where}`" :caption>
    <LineLegend :lines="curveLines(result, palette)" />
    <ChartView :chart="curveChart(result, palette)" />
  </CaptionedFigure>
  <RecoveryTables
    :title="`The circuit, ${where}`"
    :circuits="[result.scored]"
    :full-logit-diff="result.fullLogitDiff"
  />
  <CircuitDiagram :circuit="result.circuit" />
</template>
