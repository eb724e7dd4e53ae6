<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import type { LensLane, ResultOf } from '@shared/results'
import type { TransportInfo } from '@shared/transports'
import type { LensScale } from '../../charts/lens'
import CellDetail from '../../results/lenses/grid/CellDetail.vue'
import LaneNote from '../../results/lenses/grid/LaneNote.vue'
import LensGrid from '../../results/lenses/grid/LensGrid.vue'
import { moved, within, type Place } from '../../results/lenses/grid/place'

const { result, awaited = undefined } = defineProps<{
  result: ResultOf<'lens'>
  scale: LensScale
  /** A transport whose lanes are still being read. They keep their room, so that nothing jumps as one types. */
  awaited?: TransportInfo
}>()

const lanes = computed((): LensLane[] => {
  if (!awaited || result.lanes.length > 1) return result.lanes
  const layers = awaited.layers.map((layer) => ({ layer, positions: [] }))
  return [
    ...result.lanes,
    { name: awaited.kind, kind: awaited.kind, transport: awaited, layers },
    { name: 'random-j', kind: 'random-j', family: 'spectrum', layers },
  ]
})

const last = computed(() => ({ layer: result.model.layers - 1, position: result.tokens.length - 1 }))
const picked = ref<Place | null>(null)
const pointed = shallowRef<Place | null>(null)
/** Until the user picks a cell, it is the deepest one that every lane has, at the last token. */
const selected = computed(() => {
  const layer = Math.min(...lanes.value.map(({ layers }) => layers.at(-1)!.layer))
  return within(picked.value ?? { ...last.value, layer }, last.value)
})
const hovered = computed(() => pointed.value && within(pointed.value, last.value))

function hover(place: Place | null) {
  if (place?.layer !== pointed.value?.layer || place?.position !== pointed.value?.position) pointed.value = place
}

function move(event: KeyboardEvent) {
  const place = moved(selected.value, event.key, last.value)
  if (!place) return
  event.preventDefault()
  picked.value = place
  pointed.value = null
}
</script>

<template>
  <LensGrid
    class="grid"
    :tokens="result.tokens"
    :lanes
    :scale
    :selected
    :hovered
    @hover="hover"
    @select="picked = $event"
    @keydown="move"
  >
    <template #lane="{ lane }"><LaneNote :lane /></template>
  </LensGrid>
  <CellDetail :result :lanes :place="hovered ?? selected" />
</template>

<style scoped>
.grid {
  flex: 1 1 0;
  min-height: 240px;
  margin: -8px -6px -6px;
}
</style>
