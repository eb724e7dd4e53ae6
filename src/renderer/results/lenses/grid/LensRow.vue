<script setup lang="ts">
import { computed } from 'vue'
import type { LensScale } from '../../../charts/lens'
import TokenText from '../../../components/TokenText.vue'
import { visibleToken } from '../../../text/tokens'
import type { Place } from './place'
import type { LaneSlice, RowHead, ShownLane } from './shown'

const { position, slices, scale, cellWidth } = defineProps<{
  position: number
  head: RowHead
  slices: LaneSlice[]
  scale: LensScale
  cellWidth: number
  selected: Place | undefined
  hoveredLayer: number | undefined
}>()
defineEmits<{ hover: [Place]; select: [Place] }>()

/** Of the font at its normal width, in pixels. */
const characterWidth = 6.25
const narrowest = 0.7

/** A long token is set narrower, and takes a second line only where that is not enough. */
function stretch(text: string) {
  const fit = (cellWidth - 2.5) / (visibleToken(text).length * characterWidth)
  return { '--stretch': `${Math.floor(Math.max(narrowest, Math.min(1, fit)) * 20) * 5}%` }
}

function drawn(lane: ShownLane, column: number) {
  const { layer, positions } = lane.layers[column]!
  const place = { layer, position, lane: lane.name }
  const [cell, other] = [positions[position], lane.less?.layers[column]!.positions[position]]
  if (!cell || (lane.less && !other)) return { place, style: { background: 'var(--panel)' } }
  if (!other) return { place, token: cell.top[0]!, style: { ...scale.shade(cell), ...stretch(cell.top[0]!.text) } }
  const { text, ...colours } = scale.difference.of(cell, other)
  return { place, text, style: colours }
}

const parts = computed(() =>
  slices.map((slice) => ({ ...slice, cells: slice.columns.map((column) => drawn(slice.lane, column)) })),
)
</script>

<template>
  <div class="lens-row" role="row" :aria-rowindex="position + 2">
    <div
      class="lens-margin"
      :class="{ marked: selected || hoveredLayer !== undefined, generated: head.generated }"
      role="rowheader"
      :title="head.generated ? 'The model wrote this token' : undefined"
    >
      <small v-if="head.token">{{ head.label }}</small>
      <TokenText v-if="head.token" class="clipped" :token="head.token" />
      <span v-else class="clipped">{{ head.label }}</span>
    </div>
    <div
      v-for="{ lane, cells, before, width } in parts"
      :key="lane.name"
      class="lens-lane"
      :style="{ width: `${width}px`, paddingLeft: `${before}px` }"
    >
      <div
        v-for="{ place, token, text, style } in cells"
        :key="place.layer"
        class="cell"
        :class="{ hovered: place.layer === hoveredLayer, picked: lane.name === selected?.lane }"
        role="gridcell"
        :aria-selected="place.layer === selected?.layer"
        :style
        @pointermove="$emit('hover', place)"
        @click="$emit('select', place)"
      >
        <TokenText v-if="token" :token /><span v-else class="figure">{{ text }}</span>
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

.generated {
  box-shadow: inset -3px 0 var(--accent);
  font-style: italic;
}

.figure {
  font-size: 10px;
  font-variant-numeric: tabular-nums;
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
