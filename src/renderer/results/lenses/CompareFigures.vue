<script setup lang="ts">
import { computed } from 'vue'
import type { CompareResult } from '@shared/results'
import { contrastsChart, drawsChart, everyLane, gainsChart, layerLines, passLines } from '../../charts/comparison'
import { laneLine } from '../../charts/lane-lines'
import { linesChart } from '../../charts/lines'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import LineLegend from '../../components/LineLegend.vue'
import LinesChart from '../../components/LinesChart.vue'
import { usePalette } from '../../components/scheme'
import { familyKeeps, laneTitle, verdictTitles } from './names'
import OtherComparisons from './OtherComparisons.vue'

const { result } = defineProps<{ result: CompareResult }>()
const palette = usePalette()
const fitted = computed(() => result.lanes.filter((lane) => 'verdict' in lane))
const passChart = computed(() =>
  linesChart(
    passLines(result, palette.value),
    { name: 'k', log: true },
    { name: 'Share with rank ≤ k', fromZero: true },
    palette.value,
  ),
)
</script>

<template>
  <CaptionedFigure
    class="wide"
    title="Gain of each lane"
    caption="log₂ of the probe’s rank on the control over its rank on the prompt, with 95% intervals. Above 0, the lane reads something particular to the prompt."
  >
    <ChartView :chart="gainsChart(result, palette)" />
  </CaptionedFigure>
  <template v-for="(lane, index) in fitted" :key="lane.name">
    <CaptionedFigure
      :title="`${laneTitle(lane)} against both baselines`"
      caption="Paired contrasts with 95% intervals. The shifted baseline is the logit lens plus the fitted lane’s mean offset for each token. Inside the margin, the free lens does the same job."
    >
      <p v-if="index > 0">
        <strong>{{ verdictTitles[lane.verdict] }}.</strong> {{ lane.sentence }}
      </p>
      <ChartView :chart="contrastsChart(lane, result.margin, palette)" />
    </CaptionedFigure>
    <CaptionedFigure
      :title="`${laneTitle(lane)} exceeds ${lane.drawsBeaten} of ${lane.random.draws.length} Random-J draws`"
      :caption="`Each dot is one draw from ${familyKeeps(lane.random.family)}. This is a place among the draws, not a p-value.`"
    >
      <ChartView :chart="drawsChart(lane, palette)" />
    </CaptionedFigure>
  </template>
  <CaptionedFigure
    title="Gain by layer"
    caption="Each lane’s gain if the search had only that layer, with 95% intervals. They are not corrected for looking at many layers."
  >
    <LinesChart
      :lines="layerLines(result, palette)"
      :x="{ name: 'Layer', whole: true }"
      :y="{ name: 'Gain (bits)', fromZero: true }"
    />
  </CaptionedFigure>
  <CaptionedFigure
    title="pass@k"
    caption="Solid lines are the prompts, and faint ones their controls. Only the gap between the two is particular to the prompt."
  >
    <ChartView :chart="passChart" />
    <LineLegend :lines="everyLane(result).map((lane) => laneLine(lane, palette))" />
  </CaptionedFigure>
  <OtherComparisons v-if="result.others?.length" class="wide" :others="result.others" />
</template>
