<script setup lang="ts">
import { computed, reactive, useTemplateRef, watch } from 'vue'
import type { LensScale } from '../../../charts/lens'
import LaneName from '../../../components/LaneName.vue'
import { isOnPaper, usePalette } from '../../../components/scheme'
import { useSize } from '../../../components/size'
import './grid.css'
import LensRow from './LensRow.vue'
import type { Place } from './place'
import type { LaneSlice, RowHead, ShownLane } from './shown'

const props = defineProps<{
  rows: RowHead[]
  /** What a row is, if not a position. */
  rowName?: string
  lanes: ShownLane[]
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
const columnsAtOnce = 8

const palette = usePalette()
const onPaper = isOnPaper()
const element = useTemplateRef('element')
const size = useSize(element)
const scrolled = reactive({ top: 0, left: 0 })
const between = (least: number, value: number, most: number) => Math.max(least, Math.min(most, value))

const cellWidth = computed(() => {
  const columns = props.lanes.reduce((sum, lane) => sum + lane.layers.length, 0)
  return between(27, Math.floor((2 * (size.width - marginWidth - laneGap * props.lanes.length)) / columns) / 2, 96)
})
const rowHeight = computed(() =>
  onPaper ? 16 : props.positions ? 24 : between(23, Math.floor((size.height - headHeight) / props.rows.length), 32),
)
const drawn = computed(() => {
  if (props.positions) return props.positions
  const first = Math.floor(scrolled.top / rowHeight.value) - spareRows
  const count = Math.ceil(size.height / rowHeight.value) + 2 * spareRows
  return Array.from({ length: count }, (_, index) => first + index).filter((position) => props.rows[position])
})
// In steps, so that most sideways scrolling redraws nothing.
const firstColumn = computed(() => columnsAtOnce * (Math.floor(scrolled.left / cellWidth.value / columnsAtOnce) - 1))
const slices = computed(() => {
  const reach = onPaper ? Infinity : size.width / cellWidth.value + 2 * columnsAtOnce
  let start = 0
  return props.lanes.map((lane): LaneSlice => {
    const first = firstColumn.value - start
    const columns = [...lane.layers.keys()].filter((column) => column >= first && column < first + reach)
    start += lane.layers.length
    return { lane, columns, before: (columns[0] ?? 0) * cellWidth.value, width: lane.layers.length * cellWidth.value }
  })
})
const onScroll = () => Object.assign(scrolled, { top: element.value!.scrollTop, left: element.value!.scrollLeft })

watch(
  [() => props.selected?.position, () => props.selected?.layer, () => props.selected?.lane, () => size.height],
  ([position]) => {
    if (position === undefined) return
    const grid = element.value!
    const top = position * rowHeight.value
    grid.scrollTop = between(top + rowHeight.value + headHeight - size.height, grid.scrollTop, top)
    const head = grid.querySelector<HTMLElement>('.layers .picked')
    if (!head) return
    const left = head.offsetLeft - marginWidth
    grid.scrollLeft = between(head.offsetLeft + cellWidth.value - size.width, grid.scrollLeft, left)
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
    :aria-label="`Top token by ${(rowName ?? 'position').toLowerCase()} and layer`"
    :aria-rowcount="rows.length + 1"
    :tabindex="onPaper ? undefined : 0"
    :style="{
      '--cell-width': `${cellWidth}px`,
      '--row-height': `${rowHeight}px`,
      '--margin-width': `${marginWidth}px`,
      '--lane-gap': `${laneGap}px`,
    }"
    @scroll.passive="onScroll"
    @pointerleave="$emit('hover', null)"
    @keydown="$emit('keydown', $event)"
  >
    <div class="lens-row lens-head" role="row" :style="{ height: `${headHeight}px` }">
      <div class="lens-margin corner" role="columnheader">
        <span>Layer →</span><span>{{ rowName ?? 'Position' }} ↓</span>
      </div>
      <div v-for="lane in lanes" :key="lane.name" class="lane-head" role="columnheader">
        <div class="lane-title row" :style="{ borderColor: lane.less ? palette.ink : palette.lanes[lane.kind] }">
          <strong v-if="lane.less" class="clipped">{{ lane.name }}</strong>
          <template v-else><LaneName :lane /><slot name="lane" :lane /></template>
        </div>
        <div class="layers">
          <span
            v-for="{ layer } in lane.layers"
            :key="layer"
            :class="{
              marked: layer === (hovered ?? selected)?.layer,
              picked: layer === selected?.layer && lane.name === selected.lane,
            }"
            >{{ layer }}</span
          >
        </div>
      </div>
    </div>
    <div
      role="rowgroup"
      :style="positions ? {} : { height: `${rows.length * rowHeight}px`, paddingTop: `${drawn[0]! * rowHeight}px` }"
    >
      <LensRow
        v-for="position in drawn"
        :key="position"
        :position
        :head="rows[position]!"
        :slices
        :scale
        :cell-width
        :selected="selected?.position === position ? selected : undefined"
        :hovered-layer="hovered?.position === position ? hovered.layer : undefined"
        @hover="$emit('hover', $event)"
        @select="$emit('select', $event)"
      />
    </div>
  </div>
</template>
