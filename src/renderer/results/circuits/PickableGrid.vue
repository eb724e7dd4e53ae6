<script setup lang="ts">
import type { CellPlace } from '@shared/patch-cells'
import type { Chart } from '../../charts/frame'
import type { HeatCell } from '../../charts/heatmap'
import ChartView from '../../components/ChartView.vue'
import { isOnPaper } from '../../components/scheme'
import { afterKey } from './grid-keys'

const { cells } = defineProps<{ chart: Chart; /** The chart's own, in its order. */ cells: HeatCell[] }>()
const selected = defineModel<CellPlace | null>({ required: true })
const onPaper = isOnPaper()
const pick = ({ row, column }: Omit<HeatCell, 'value'>) => (selected.value = { layer: row, column })

function move(event: KeyboardEvent) {
  const last = cells.at(-1)
  const from = selected.value && { row: selected.value.layer, column: selected.value.column }
  const to = last && afterKey(event, from, last.row + 1, last.column + 1)
  if (to) pick(to)
}
</script>

<template>
  <div role="group" aria-label="Cells, by click or arrow keys" :tabindex="onPaper ? undefined : 0" @keydown="move">
    <ChartView :chart @pick="pick(cells[$event]!)" />
  </div>
</template>
