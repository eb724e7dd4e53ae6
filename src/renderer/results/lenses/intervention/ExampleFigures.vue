<script setup lang="ts">
import { computed } from 'vue'
import { mainMeasure } from '@shared/requests'
import type { LensLane, ResultOf } from '@shared/results'
import { colourings, lensScale } from '../../../charts/lens'
import CaptionedFigure from '../../../components/CaptionedFigure.vue'
import { isOnPaper, usePalette } from '../../../components/scheme'
import TokenStrip from '../../../components/TokenStrip.vue'
import TokenText from '../../../components/TokenText.vue'
import { decimal, percent, whole } from '../../../text/numbers'
import { visibleToken } from '../../../text/tokens'
import LensGrid from '../grid/LensGrid.vue'
import { pageWide } from '../grid/shown'
import ScaleLegend from '../grid/ScaleLegend.vue'

const { result } = defineProps<{ result: ResultOf<'intervene'> }>()
const palette = usePalette()
const onPaper = isOnPaper()

const example = computed(() => result.example)
const rows = computed(() => example.value.conditions.map((label) => ({ label })))
const outputs = computed(() => example.value.readouts.at(-1)!.lanes[0]!.layers.at(-1)!.positions)
/** Into a cell's `tracked`, which has no entry for the KL. */
const probe = computed(() => mainMeasure(result.operation) - 1)
const scale = computed(() => {
  const probes = outputs.value[0]!.tracked.map(({ text }) => text)
  return lensScale(colourings(probes, result.model.vocabulary)[2 * probe.value]!, palette.value)
})
const marks = computed(() => Object.fromEntries(example.value.edited.map((position) => [String(position), position])))
const gridsOf = (lanes: LensLane[]) => (onPaper ? lanes.flatMap(pageWide).map((lane) => [lane]) : [lanes])
</script>

<template>
  <CaptionedFigure
    class="wide"
    :title="`The output${result.rows.length > 1 ? ` of row ${example.row}` : ''}, before and after`"
    :caption="`The numbered tokens were edited, with strength ${result.strength}. The random direction is the first draw.`"
  >
    <TokenStrip :tokens="example.tokens" :positions="marks" />
    <table aria-label="Output before and after">
      <thead>
        <tr>
          <th>Direction</th>
          <th class="number">Rank of <TokenText :token="outputs[0]!.tracked[probe]!" /></th>
          <th class="number">Entropy</th>
          <th :colspan="outputs[0]!.top.length">Top tokens</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(cell, index) in outputs" :key="index">
          <th scope="row">{{ rows[index]!.label }}</th>
          <td class="number">{{ whole(cell.tracked[probe]!.rank) }}</td>
          <td class="number">{{ decimal(cell.entropy) }}</td>
          <td v-for="token in cell.top" :key="token.id">
            <TokenText :token /> <span class="muted">{{ percent(token.prob) }}</span>
          </td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
  <CaptionedFigure
    v-for="{ position, lanes } in example.readouts"
    :key="position"
    class="wide"
    :title="`The lanes at position ${position}, ${visibleToken(example.tokens[position]!.text)}`"
    caption="Each row is one run: unedited, then edited along that direction. A lane sees its own direction at the edited layers by construction; the evidence is in the later layers."
  >
    <LensGrid
      v-for="(own, index) in gridsOf(lanes)"
      :key="index"
      :rows
      row-name="Direction"
      :lanes="own"
      :scale
      :positions="[...rows.keys()]"
    />
    <ScaleLegend class="legend" :scale />
  </CaptionedFigure>
</template>

<style scoped>
.legend {
  justify-content: end;
}
</style>
