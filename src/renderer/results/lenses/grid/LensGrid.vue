<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { Token } from '@shared/models'
import type { LensLane } from '@shared/results'
import type { LensScale } from '../../../charts/lens'
import LaneName from '../../../components/LaneName.vue'
import { isOnPaper, usePalette } from '../../../components/scheme'
import { useSize } from '../../../components/size'
import './grid.css'
import LensRow from './LensRow.vue'
import type { Place } from './place'

const props = defineProps<{
  tokens: Token[]
  lanes: LensLane[]
  scale: LensScale
  /** The positions to draw. Without it, those scrolled into view are drawn. */
  positions?: number[]
  selected?: Place
  hovered?: Place | null
}>()
defineEmits<{ hover: [Place | null]; select: [Place]; keydown: [KeyboardEvent] }>()

const marginWidth = 76
const laneGap = 7
const headHeight = 38
const spareRows = 4

const palette = usePalette()
const onPaper = isOnPaper()
const element = useTemplateRef('element')
const size = useSize(element)
const scrolled = ref(0)
const between = (least: number, value: number, most: number) => Math.max(least, Math.min(most, value))

const cellWidth = computed(() => {
  const columns = props.lanes.reduce((sum, lane) => sum + lane.layers.length, 0)
  return between(27, Math.floor((2 * (size.width - marginWidth - laneGap * props.lanes.length)) / columns) / 2, 96)
})
const rowHeight = computed(() =>
  onPaper ? 16 : between(23, Math.floor((size.height - headHeight) / props.tokens.length), 32),
)
const drawn = computed(() => {
  if (props.positions) return props.positions
  const first = Math.floor(scrolled.value / rowHeight.value) - spareRows
  const count = Math.ceil(size.height / rowHeight.value) + 2 * spareRows
  return Array.from({ length: count }, (_, index) => first + index).filter((position) => props.tokens[position])
})
const layerAt = (position: number, place?: Place | null) => (place?.position === position ? place.layer : undefined)

watch(
  [() => props.selected?.position, () => props.selected?.layer, () => size.height],
  ([position]) => {
    if (position === undefined) return
    const grid = element.value!
    const top = position * rowHeight.value
    grid.scrollTop = between(top + rowHeight.value + headHeight - size.height, grid.scrollTop, top)
    grid.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  },
  { flush: 'post' },
)
</script>

<template>
  <div
    ref="element"
    class="lens-grid"
    :class="{ 'on-paper': onPaper }"
    role="grid"
    aria-label="Top token by position and layer"
    :aria-rowcount="tokens.length + 1"
    :tabindex="onPaper ? undefined : 0"
    :style="{
      '--cell-width': `${cellWidth}px`,
      '--row-height': `${rowHeight}px`,
      '--margin-width': `${marginWidth}px`,
      '--lane-gap': `${laneGap}px`,
    }"
    @scroll.passive="scrolled = element!.scrollTop"
    @pointerleave="$emit('hover', null)"
    @keydown="$emit('keydown', $event)"
  >
    <div class="lens-row lens-head" role="row" :style="{ height: `${headHeight}px` }">
      <div class="lens-margin corner" role="columnheader"><span>Layer →</span><span>Position ↓</span></div>
      <div v-for="lane in lanes" :key="lane.name" class="lane-head" role="columnheader">
        <div class="lane-title row" :style="{ borderColor: palette.lanes[lane.kind] }">
          <LaneName :lane /><slot name="lane" :lane />
        </div>
        <div class="layers">
          <span
            v-for="{ layer } in lane.layers"
            :key="layer"
            :class="{ marked: layer === (hovered ?? selected)?.layer }"
            >{{ layer }}</span
          >
        </div>
      </div>
    </div>
    <div
      role="rowgroup"
      :style="positions ? {} : { height: `${tokens.length * rowHeight}px`, paddingTop: `${drawn[0]! * rowHeight}px` }"
    >
      <LensRow
        v-for="position in drawn"
        :key="position"
        :position
        :token="tokens[position]!"
        :lanes
        :scale
        :cell-width
        :selected-layer="layerAt(position, selected)"
        :hovered-layer="layerAt(position, hovered)"
        @hover="$emit('hover', $event)"
        @select="$emit('select', $event)"
      />
    </div>
  </div>
</template>
