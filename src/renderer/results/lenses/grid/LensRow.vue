<script setup lang="ts">
import type { Token } from '@shared/models'
import type { LensCell, LensLane } from '@shared/results'
import type { LensScale } from '../../../charts/lens'
import TokenText from '../../../components/TokenText.vue'
import { visibleToken } from '../../../text/tokens'
import type { Place } from './place'

const { scale, cellWidth } = defineProps<{
  position: number
  token: Token
  lanes: LensLane[]
  scale: LensScale
  cellWidth: number
  selectedLayer: number | undefined
  hoveredLayer: number | undefined
}>()
defineEmits<{ hover: [Place]; select: [Place] }>()

/** Of the font at its normal width, in pixels. */
const characterWidth = 6.25
const narrowest = 0.7

/** A long token is set narrower, and takes a second line only where that is not enough. */
function cellStyle(cell?: LensCell) {
  if (!cell) return { background: 'var(--panel)' }
  const fit = (cellWidth - 2.5) / (visibleToken(cell.top[0]!.text).length * characterWidth)
  return { ...scale.shade(cell), '--stretch': `${Math.floor(Math.max(narrowest, Math.min(1, fit)) * 20) * 5}%` }
}
</script>

<template>
  <div class="lens-row" role="row" :aria-rowindex="position + 2">
    <div class="lens-margin" :class="{ marked: (hoveredLayer ?? selectedLayer) !== undefined }" role="rowheader">
      <small>{{ position }}</small>
      <TokenText class="clipped" :token />
    </div>
    <div v-for="lane in lanes" :key="lane.name" class="lens-lane">
      <div
        v-for="{ layer, positions } in lane.layers"
        :key="layer"
        class="cell"
        :class="{ hovered: layer === hoveredLayer }"
        role="gridcell"
        :aria-selected="layer === selectedLayer"
        :style="cellStyle(positions[position])"
        @pointermove="$emit('hover', { layer, position })"
        @click="$emit('select', { layer, position })"
      >
        <TokenText v-if="positions[position]" :token="positions[position]!.top[0]!" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.lens-row {
  height: var(--row-height);
}

small {
  flex: none;
  min-width: 13px;
  color: var(--muted);
  font-size: 9.5px;
  text-align: right;
}

.marked {
  color: var(--accent);
}

.cell {
  display: grid;
  align-items: center;
  width: var(--cell-width);
  overflow: hidden;
  border: solid var(--surface);
  border-width: 0 1px 1px 0;
  text-align: center;
  cursor: default;
}

.cell .token {
  max-height: 22px;
  overflow: hidden;
  font-size: 12.5px;
  font-stretch: var(--stretch);
  font-weight: 500;
  line-height: 11px;
  word-break: break-all;
}

.hovered {
  z-index: 1;
  outline: 1px solid var(--ink);
}

.cell[aria-selected='true'] {
  z-index: 1;
  outline: 2px solid var(--ink);
}
</style>
