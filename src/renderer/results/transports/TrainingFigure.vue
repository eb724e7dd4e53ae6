<script setup lang="ts">
import { computed } from 'vue'
import type { CurvePoint } from '@shared/transports'
import type { Line } from '../../charts/lines'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import LinesChart from '../../components/LinesChart.vue'
import { usePalette } from '../../components/scheme'
import { layerAxis } from './layer-lines'

const { curve } = defineProps<{ curve: CurvePoint[] }>()
const palette = usePalette()
const klAxis = { name: 'Held-out KL (nats)', fromZero: true }

const byLayer = computed((): Line[] => [
  { name: 'Logit', color: palette.value.lanes.logit, points: [...curve[0]!.kl.entries()] },
  { name: 'Tuned', color: palette.value.lanes.tuned, points: [...curve.at(-1)!.kl.entries()] },
])
const byStep = computed((): Line => {
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length
  return {
    name: 'Mean of layers',
    color: palette.value.lanes.tuned,
    points: curve.map(({ step, kl }) => [step, mean(kl)]),
  }
})
</script>

<template>
  <CaptionedFigure
    title="KL from the model’s output, on held-out text"
    caption="By layer, and as a mean of the layers during training. Step 0 is the logit lens. No step saw these sequences, and nothing was chosen by them."
  >
    <div class="columns">
      <LinesChart :lines="byLayer" :x="layerAxis" :y="klAxis" />
      <LinesChart :lines="[byStep]" :x="{ name: 'Step', whole: true }" :y="klAxis" />
    </div>
  </CaptionedFigure>
</template>
