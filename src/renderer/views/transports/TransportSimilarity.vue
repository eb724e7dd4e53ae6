<script setup lang="ts">
import type { StoredTransport } from '@shared/window/transports'
import { call } from '../../bridge'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import LinesChart from '../../components/LinesChart.vue'
import { usePalette } from '../../components/scheme'
import { layerAxis, layerLine } from '../../results/transports/layer-lines'
import { useAnswer } from '../../stores/answer'
import { useChoice } from '../../stores/choice'

const { transport, others } = defineProps<{ transport: StoredTransport; others: StoredTransport[] }>()
const palette = usePalette()
const { id: other } = useChoice(() => others)
const { answer: layers, error } = useAnswer(other, (other) =>
  other ? call('compareTransports', { id: transport.id, other }) : null,
)
</script>

<template>
  <CaptionedFigure
    title="Similarity to another transport"
    caption="Any two maps near the identity look alike, so the cosine is also given with each map’s identity part taken out."
  >
    <div class="toolbar"><ItemPicker v-model="other" label="Against" :items="others" /></div>
    <ErrorNote v-if="error" :message="error" />
    <div v-else-if="layers" class="columns">
      <LinesChart
        :lines="[
          layerLine(layers, 'cosine', { name: 'Whole maps', color: palette.ink }),
          layerLine(layers, 'cosineWithoutIdentity', {
            name: 'Without the identity',
            color: palette.ink,
            dashed: true,
          }),
        ]"
        :x="layerAxis"
        :y="{ name: 'Cosine of the two maps', fromZero: true }"
      />
      <LinesChart
        :lines="[layerLine(layers, 'relativeDifference', { name: 'Relative difference', color: palette.ink })]"
        :x="layerAxis"
        :y="{ name: 'Relative difference of the maps', fromZero: true }"
      />
    </div>
  </CaptionedFigure>
</template>
