<script setup lang="ts">
import { computed } from 'vue'
import { mainMeasure } from '@shared/requests'
import type { ResultOf } from '@shared/results'
import { beyondChart, measureTitle, strengthLines } from '../../../charts/intervention'
import CaptionedFigure from '../../../components/CaptionedFigure.vue'
import ChartView from '../../../components/ChartView.vue'
import LinesChart from '../../../components/LinesChart.vue'
import { usePalette } from '../../../components/scheme'
import ExampleFigures from './ExampleFigures.vue'

const { result } = defineProps<{ result: ResultOf<'intervene'> }>()
const palette = usePalette()
const main = computed(() => mainMeasure(result.operation))
const others = computed(() =>
  [...result.measures.keys()]
    .filter((index) => index !== main.value)
    .toSorted((a, b) => Number(a === 0) - Number(b === 0)),
)
const over = computed(() =>
  result.rows.length > 1
    ? `The mean over ${result.rows.length} prompts, with 95% intervals.`
    : 'One prompt, so there is no interval.',
)
</script>

<template>
  <template v-for="measure in [main, ...others]" :key="measure">
    <CaptionedFigure
      :title="measureTitle(result.measures[measure]!)"
      :caption="`In the model’s output at the last position. ${over} Dashed lines are random directions, in edits of the same norm as that lane’s.`"
    >
      <LinesChart
        :lines="strengthLines(result, measure, palette)"
        :x="{ name: 'Strength' }"
        :y="{ name: 'Nats', fromZero: true }"
      />
    </CaptionedFigure>
    <CaptionedFigure
      v-if="measure === main"
      :title="`Against both baselines, at strength ${result.strength}`"
      :caption="`Paired differences in the same figure. ${over} A direction that does no more than the logit lens’s needed no fitting.`"
    >
      <ChartView :chart="beyondChart(result, main, palette)" />
    </CaptionedFigure>
  </template>
  <ExampleFigures :result />
</template>
