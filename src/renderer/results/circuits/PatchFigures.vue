<script setup lang="ts">
import { computed } from 'vue'
import type { PatchResult } from '@shared/results'
import { patchCells, patchingChart, siteName } from '../../charts/patching'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import { usePalette } from '../../components/scheme'
import { metricTitles, siteTitles } from './names'
import { decimal, interval } from '../../text/numbers'

const { result } = defineProps<{ result: PatchResult }>()
const palette = usePalette()
const largest = computed(() =>
  patchCells(result)
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, 12),
)
const caption = computed(
  () =>
    `${metricTitles[result.metric]}: ${decimal(result.cleanMetric, 3)} on the clean prompts and ` +
    `${decimal(result.corruptMetric, 3)} on the corrupt ones. A cell is the share of that difference that returns ` +
    'when one clean activation is put into the corrupt run: 0 is none, 1 is all, and below 0 it works against the answer.',
)
</script>

<template>
  <CaptionedFigure :title="`${siteTitles[result.sites]}, patched one at a time`" :caption>
    <ChartView :class="{ narrow: result.columns.length === 1 }" :chart="patchingChart(result, palette)" />
  </CaptionedFigure>
  <CaptionedFigure title="Largest effects" caption="By size, of either sign. Single effects need not add up.">
    <table>
      <thead>
        <tr>
          <th>Site</th>
          <th class="number">Recovery</th>
          <th class="number">95% interval</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="cell in largest" :key="`${cell.layer} ${cell.column}`">
          <td>
            <code>{{ siteName(result, cell) }}</code>
          </td>
          <td class="number">{{ decimal(cell.value, 3) }}</td>
          <td class="number muted">{{ interval(cell.ends, 3) }}</td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
</template>

<style scoped>
.narrow {
  width: 260px;
}
</style>
