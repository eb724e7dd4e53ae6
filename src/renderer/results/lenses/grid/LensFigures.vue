<script setup lang="ts">
import { computed } from 'vue'
import type { ResultOf } from '@shared/results'
import { lensScale } from '../../../charts/lens'
import CaptionedFigure from '../../../components/CaptionedFigure.vue'
import { usePalette } from '../../../components/scheme'
import { laneTitle } from '../names'
import LaneNote from './LaneNote.vue'
import LensGrid from './LensGrid.vue'
import ScaleLegend from './ScaleLegend.vue'

const { result } = defineProps<{ result: ResultOf<'lens'> }>()
const palette = usePalette()
const scale = computed(() => lensScale(result, result.probes[0] ?? null, palette.value))

const inParts = <Item,>(items: Item[], most: number) =>
  Array.from({ length: Math.ceil(items.length / most) }, (_, part) => items.slice(part * most, (part + 1) * most))

// Each part fits one page, with cells wide enough to read.
const parts = computed(() =>
  inParts([...result.tokens.keys()], 48).flatMap((positions) =>
    result.lanes.flatMap((lane) =>
      inParts(lane.layers, 14).map((layers) => ({ lane: { ...lane, layers }, positions })),
    ),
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
    <LensGrid :tokens="result.tokens" :lanes="[lane]" :scale :positions>
      <template #lane><LaneNote :lane /><span class="grow" /></template>
    </LensGrid>
    <ScaleLegend class="legend" :scale />
  </CaptionedFigure>
</template>

<style scoped>
.legend {
  justify-content: end;
}
</style>
