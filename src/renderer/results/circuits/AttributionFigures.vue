<script setup lang="ts">
import { computed } from 'vue'
import type { CellPlace } from '@shared/patch-cells'
import type { AttributeResult } from '@shared/results'
import { estimatesChart } from '../../charts/estimates'
import { attributedParts, attributionChart } from '../../charts/patching'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import { isOnPaper, usePalette } from '../../components/scheme'
import { decimal, estimate, intervalOf } from '../../text/numbers'
import LargestParts from './LargestParts.vue'
import PickableGrid from './PickableGrid.vue'

const { result } = defineProps<{ result: AttributeResult }>()
const selected = defineModel<CellPlace | null>({ default: null })
const palette = usePalette()
const onPaper = isOnPaper()
const parts = computed(() => attributedParts(result).map((part) => ({ ...part, ends: intervalOf(part.figure) })))
const chosen = computed(() =>
  parts.value.find(({ row, column }) => row === selected.value?.layer && column === selected.value.column),
)
const pick = ({ row, column }: { row: number; column: number }) => (selected.value = { layer: row, column })

const byLayer = computed(() => {
  const rows = result.layers.map(({ attention }, layer) => ({
    name: `Layer ${layer}`,
    estimate: attention,
    colour: palette.value.accent,
    text: estimate(attention),
  }))
  return estimatesChart({ label: 'Attention by layer', axisName: 'Logits', rows }, palette.value)
})
const caption = computed(
  () =>
    'What each part writes along the answer’s direction, with the final norm’s scale frozen. With the embedding’s ' +
    `${decimal(result.embedding.value, 3)} and the biases’ ${decimal(result.bias.value, 3)}, the cells sum to the logit ` +
    `difference of ${decimal(result.logitDiff, 3)}, taken before any softcap.`,
)
</script>

<template>
  <CaptionedFigure title="Direct logit attribution" :caption>
    <PickableGrid v-model="selected" :chart="attributionChart(result, palette, chosen)" :cells="parts" />
  </CaptionedFigure>
  <LargestParts
    :parts
    figure="Logits"
    caption="By size, of either sign."
    :selected="chosen?.name"
    :on-pick="onPaper ? undefined : pick"
  />
  <slot />
  <CaptionedFigure title="Attention, by layer" caption="The sum of each layer’s heads, with its 95% interval.">
    <ChartView :chart="byLayer" />
  </CaptionedFigure>
</template>
