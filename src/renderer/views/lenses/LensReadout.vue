<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import type { Token } from '@shared/models'
import type { ResultOf } from '@shared/results'
import type { LensScale } from '../../charts/lens'
import CellDetail from '../../results/lenses/grid/CellDetail.vue'
import LaneNote from '../../results/lenses/grid/LaneNote.vue'
import LensGrid from '../../results/lenses/grid/LensGrid.vue'
import { moved, within, type Place } from '../../results/lenses/grid/place'
import RankCurves from '../../results/lenses/grid/RankCurves.vue'
import { tokenRows, type ShownLane } from '../../results/lenses/grid/shown'

const { result, lanes } = defineProps<{ result: ResultOf<'lens'>; lanes: ShownLane[]; scale: LensScale }>()
defineEmits<{ pin: [Token]; unpin: [string | number] }>()

const rows = computed(() => tokenRows(result))
const names = computed(() => lanes.map(({ name }) => name))
const readLanes = computed(() => lanes.filter(({ less }) => !less))
const last = computed(() => ({ layer: result.model.layers - 1, position: result.tokens.length - 1 }))
const picked = ref<Place | null>(null)
const pointed = shallowRef<Place | null>(null)
/** Until the user picks a cell, it is the deepest one that every lane has, at the last token. */
const selected = computed(() => {
  const layer = Math.min(...readLanes.value.map(({ layers }) => layers.at(-1)!.layer))
  const place = within(picked.value ?? { ...last.value, layer }, last.value)
  return { ...place, lane: names.value.find((name) => name === place.lane) ?? names.value[0] }
})
const hovered = computed(() => pointed.value && within(pointed.value, last.value))

function move(event: KeyboardEvent) {
  const place = moved(selected.value, event, last.value, names.value)
  if (!place) return
  event.preventDefault()
  picked.value = place
  pointed.value = null
}
</script>

<template>
  <LensGrid
    class="grid"
    :rows
    :lanes
    :scale
    :selected
    :hovered
    @hover="pointed = $event"
    @select="picked = $event"
    @keydown="move"
  >
    <template #lane="{ lane }"><LaneNote :lane /></template>
  </LensGrid>
  <CellDetail :tokens="result.tokens" :lanes="readLanes" :place="hovered ?? selected" @pin="$emit('pin', $event)" />
  <RankCurves
    v-if="result.probes.length"
    v-slot="{ index }"
    class="curves"
    :probes="result.probes"
    :lanes="readLanes"
    :position="selected.position"
  >
    <button class="link caption" @click="$emit('unpin', result.tracks[index]!)">Unpin</button>
  </RankCurves>
</template>

<style scoped>
.grid {
  flex: 1 1 0;
  min-height: 200px;
  margin: -8px -6px -6px;
}

.curves {
  margin-block: -8px;
}
</style>
