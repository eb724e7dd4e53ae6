<script setup lang="ts">
import type { LaneKind } from '@shared/results'
import { laneTitle } from '../results/lenses/names'
import { usePalette } from './scheme'

defineProps<{ lane: { name: string; kind: LaneKind } }>()
const palette = usePalette()
</script>

<template>
  <strong class="lane"><i :style="{ background: palette.lanes[lane.kind] }" />{{ laneTitle(lane) }}</strong>
</template>

<style scoped>
.lane {
  white-space: nowrap;
}

i {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 5px;
  border-radius: 50%;
}
</style>
