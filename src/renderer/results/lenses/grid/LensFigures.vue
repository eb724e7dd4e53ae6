<script setup lang="ts">
import { computed } from 'vue'
import type { ResultOf } from '@shared/results'
import { colourings, lensScale } from '../../../charts/lens'
import CaptionedFigure from '../../../components/CaptionedFigure.vue'
import { usePalette } from '../../../components/scheme'
import { laneTitle } from '../names'
import LaneNote from './LaneNote.vue'
import LensGrid from './LensGrid.vue'
import RankCurves from './RankCurves.vue'
import ScaleLegend from './ScaleLegend.vue'
import { inParts, pageWide, tokenRows } from './shown'

const { result } = defineProps<{ result: ResultOf<'lens'> }>()
const palette = usePalette()
const scale = computed(() => lensScale(colourings(result.probes, result.model.vocabulary)[0]!, palette.value))
const rows = computed(() => tokenRows(result))

// Each part fits one page.
const parts = computed(() =>
  inParts([...result.tokens.keys()], 48).flatMap((positions) =>
    result.lanes.flatMap(pageWide).map((lane) => ({ lane, positions })),
  ),
)
</script>

<template>
  <CaptionedFigure
    v-for="({ lane, positions }, index) in parts"
    :key="index"
    :title="`${laneTitle(lane)} lane`"
    caption="The top token of the state leaving each layer, at each position. All lanes share one colour scale."
  >
    <LensGrid :rows :lanes="[lane]" :scale :positions>
      <template #lane><LaneNote :lane /><span class="grow" /></template>
    </LensGrid>
    <ScaleLegend class="legend" :scale />
  </CaptionedFigure>
  <CaptionedFigure
    v-if="result.probes.length"
    title="Rank by layer"
    caption="Of each tracked token, at the last position, in every lane."
  >
    <RankCurves :probes="result.probes" :lanes="result.lanes" :position="result.tokens.length - 1" />
  </CaptionedFigure>
</template>

<style scoped>
.legend {
  justify-content: end;
}
</style>
