<script setup lang="ts">
import { computed, ref } from 'vue'
import type { StoredTransport } from '@shared/window/transports'
import { call } from '../../bridge'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import LinesChart from '../../components/LinesChart.vue'
import { usePalette } from '../../components/scheme'
import { layerAxis, layerLine } from '../../results/transports/layer-lines'
import { useAnswer } from '../../stores/answer'

const { transport } = defineProps<{ transport: StoredTransport }>()
const palette = usePalette()
const color = computed(() => palette.value.lanes[transport.kind])
const symbol = computed(() => (transport.kind === 'tuned' ? 'I + A' : 'J'))

const { answer: measures, error } = useAnswer(
  () => transport.id,
  (id) => call('measureTransport', id),
)

const layer = ref(transport.layers.at(-1)!)
const { answer: spectrum } = useAnswer(layer, async (layer) => ({
  layer,
  values: await call('singularValues', { id: transport.id, layer }),
}))
</script>

<template>
  <ErrorNote v-if="error" :message="error" />
  <div v-else class="columns">
    <CaptionedFigure
      title="Distance from the identity"
      :caption="`M is ${symbol}. The logit lens has a distance of 0 and an identity part of 1.`"
    >
      <LinesChart
        v-if="measures"
        :lines="[
          layerLine(measures, 'identityDistance', { name: 'Distance, ‖M − I‖ / √d', color }),
          layerLine(measures, 'identityPart', { name: 'Identity part, tr(M) / d', color, dashed: true }),
        ]"
        :x="layerAxis"
        :y="{ name: 'Size', fromZero: true }"
      />
    </CaptionedFigure>
    <CaptionedFigure title="Singular values" caption="Largest first. The default Random-J family keeps every one.">
      <LinesChart
        v-if="spectrum"
        :class="{ stale: spectrum.layer !== layer }"
        :lines="[
          {
            name: `Layer ${spectrum.layer}`,
            color,
            points: spectrum.values.map((value, index) => [index + 1, value || null]),
          },
        ]"
        :x="{ name: 'Place', whole: true }"
        :y="{ name: `Singular value, layer ${spectrum.layer}`, log: true }"
      />
      <p v-else class="muted">Computing…</p>
      <label class="row caption">
        Layer
        <select v-model="layer" aria-label="Layer of the singular values">
          <option v-for="own in transport.layers" :key="own" :value="own">{{ own }}</option>
        </select>
      </label>
    </CaptionedFigure>
  </div>
</template>

<style scoped>
.stale {
  opacity: 0.4;
}
</style>
