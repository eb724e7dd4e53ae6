<script setup lang="ts">
import { whole } from '../text/numbers'

defineProps<{ total: number; size: number }>()
/** The index of the page's first row. */
const first = defineModel<number>({ required: true })
</script>

<template>
  <div v-if="total > size" class="row">
    <span class="muted number"
      >{{ whole(first + 1) }}–{{ whole(Math.min(total, first + size)) }} of {{ whole(total) }}</span
    >
    <button type="button" :disabled="first === 0" @click="first -= size">Previous</button>
    <button type="button" :disabled="first + size >= total" @click="first += size">Next</button>
  </div>
</template>
