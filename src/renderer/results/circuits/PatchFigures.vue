<script setup lang="ts">
import { computed } from 'vue'
import type { CellPlace } from '@shared/patch-cells'
import type { PatchResult } from '@shared/results'
import { patchCells, patchingChart, siteName } from '../../charts/patching'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { isOnPaper, usePalette } from '../../components/scheme'
import { decimal } from '../../text/numbers'
import LargestParts from './LargestParts.vue'
import PickableGrid from './PickableGrid.vue'
import { metricTitles, siteTitles } from './names'

const { result } = defineProps<{ result: PatchResult }>()
const selected = defineModel<CellPlace | null>({ default: null })
const palette = usePalette()
const onPaper = isOnPaper()
const cells = computed(() =>
  patchCells(result).map((cell) => ({
    ...cell,
    name: siteName(result, cell),
    ends: result.intervals[cell.layer]![cell.column]!,
  })),
)
const title = computed(() =>
  result.to ? `Each head’s paths to ${result.to.join(', ')}` : `${siteTitles[result.sites]}, patched one at a time`,
)
const caption = computed(() => {
  const cell =
    result.direction === 'clean-to-corrupt'
      ? 'returns when one clean activation is put into the corrupt run'
      : 'is lost when one corrupt activation is put into the clean run'
  return (
    `${metricTitles[result.metric]}: ${decimal(result.cleanMetric, 3)} on the clean prompts and ` +
    `${decimal(result.corruptMetric, 3)} on the corrupt ones. A cell is the share of that difference that ${cell}` +
    `${result.to ? ', by way of no other head' : ''}: 0 is none, 1 is all, and below 0 it works against the answer.`
  )
})
</script>

<template>
  <CaptionedFigure :title :caption>
    <PickableGrid
      v-model="selected"
      :class="{ narrow: result.columns.length === 1 }"
      :chart="patchingChart(result, palette, selected)"
      :cells
    />
  </CaptionedFigure>
  <LargestParts
    :parts="cells"
    figure="Recovery"
    caption="By size, of either sign. Single effects need not add up."
    :selected="selected ? siteName(result, selected) : undefined"
    :on-pick="onPaper ? undefined : (cell) => (selected = cell)"
  />
</template>

<style scoped>
.narrow {
  width: 260px;
}
</style>
