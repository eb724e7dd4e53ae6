<script setup lang="ts">
import { computed } from 'vue'
import { circuitSize } from '@shared/circuits'
import { chip, diagramOf, mostEdgesDrawn, type Drawn } from '../../charts/circuit-layout'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { usePalette } from '../../components/scheme'
import { counted } from '../../text/numbers'

const { circuit } = defineProps<{ circuit: Drawn & { name: string; keepMlps: boolean } }>()
const palette = usePalette()
const diagram = computed(() => diagramOf(circuit))
const slotColours = computed(() => {
  const { lanes, muted } = palette.value
  return { q: lanes.jacobian, k: lanes.tuned, v: lanes.logit, other: muted }
})
const slotNames = { q: 'to a query', k: 'to a key', v: 'to a value', other: 'to an MLP or the logits' }
const size = computed(() => counted(circuitSize(circuit), circuit.edges ? 'edge' : 'node'))
const caption = computed(() => {
  const { edges, scores, keepMlps } = circuit
  if (!edges)
    return `Heads are layer.head, in a band for each position where they are kept.${keepMlps ? ' Every MLP is kept too.' : ''}`
  const some =
    edges.length > mostEdgesDrawn
      ? ` Only the ${scores ? 'strongest' : 'first'} ${mostEdgesDrawn} edges are drawn.`
      : ''
  return `Heads are layer.head.${scores ? ' A wider edge has a larger score, and a dashed one works against the answer.' : ''}${some}`
})
</script>

<template>
  <CaptionedFigure v-if="circuitSize(circuit)" :title="`${circuit.name}: ${size}`" :caption>
    <svg
      role="img"
      :aria-label="`Diagram of ${circuit.name}`"
      :viewBox="`0 0 ${diagram.width} ${diagram.height}`"
      :style="{ maxWidth: `${1.15 * diagram.width}px` }"
    >
      <g v-for="{ label, y, height } in diagram.bands" :key="label">
        <rect :y :height width="100%" rx="3" :fill="palette.band" />
        <text class="band" x="8" :y="y + 13.5" :fill="palette.muted">{{ label }}</text>
      </g>
      <path
        v-for="{ name, path, slot, weight, harmful } in diagram.links"
        :key="name"
        :d="path"
        :stroke="slotColours[slot ?? 'other']"
        :stroke-width="weight"
        :stroke-dasharray="harmful ? '4 3' : undefined"
      >
        <title>{{ name }}</title>
      </path>
      <g v-for="{ key, text, x, y, kind } in diagram.chips" :key="key" :transform="`translate(${x} ${y})`">
        <rect
          :x="-chip.width / 2"
          :y="-chip.height / 2"
          v-bind="chip"
          :rx="kind === 'head' ? 8 : 2"
          :fill="palette.surface"
          :stroke="kind === 'head' ? palette.accent : palette.muted"
        />
        <text :fill="palette.ink">{{ text }}</text>
      </g>
    </svg>
    <p v-if="circuit.edges" class="row caption">
      <span v-for="(name, slot) in slotNames" :key="slot"
        ><i :style="{ background: slotColours[slot] }" />{{ name }}</span
      >
    </p>
  </CaptionedFigure>
</template>

<style scoped>
text {
  font-size: 10px;
  text-anchor: middle;
  dominant-baseline: central;
}

.band {
  text-anchor: start;
}

path {
  fill: none;
  stroke-opacity: 0.55;
}

path:hover {
  stroke-opacity: 1;
}

i {
  display: inline-block;
  width: 14px;
  height: 3px;
  margin-right: 4px;
  vertical-align: middle;
}
</style>
