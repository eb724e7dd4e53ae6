<script setup lang="ts">
import type { LensLane } from '@shared/results'
import { randomFamilies } from '@shared/transports'
import TransportMarks from '../TransportMarks.vue'
import { counted } from '../../../text/numbers'

defineProps<{ lane: LensLane }>()
</script>

<template>
  <span v-if="lane.family" class="caption clipped">{{ lane.family }}: keeps {{ randomFamilies[lane.family] }}</span>
  <template v-else-if="lane.transport">
    <span v-if="lane.transport.fit" class="caption clipped">
      fitted on {{ counted(lane.transport.fit.sequences, 'sequence') }}
    </span>
    <TransportMarks :transport="lane.transport" />
  </template>
  <span v-else-if="lane.site" class="caption clipped">between attention and the MLP</span>
  <span v-else class="caption clipped">no transport; its last layer is the output</span>
</template>
