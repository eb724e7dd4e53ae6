<script setup lang="ts">
import { settledSequences, type TransportInfo } from '@shared/transports'

defineProps<{ transport: TransportInfo }>()
</script>

<template>
  <span
    v-if="transport.preliminary"
    class="badge caution"
    :title="`Fitted on fewer than ${settledSequences} sequences`"
  >
    preliminary
  </span>
  <span v-if="!transport.model" class="badge caution" title="The file does not say which model it was made for">
    unverified
  </span>
</template>
