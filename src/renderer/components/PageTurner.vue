<script setup lang="ts">
import { nextTick } from 'vue'
import { turners } from '../export/pages'
import { whole } from '../text/numbers'

const { total, size } = defineProps<{ total: number; size: number }>()
/** The index of the page's first row. */
const first = defineModel<number>({ required: true })

async function leaf(read: () => void) {
  const shown = first.value
  for (let start = 0; start < total; start += size) {
    first.value = start
    await nextTick()
    read()
  }
  first.value = shown
}
</script>

<template>
  <div v-if="total > size" :ref="(element) => element && turners.set(element as Element, leaf)" class="row page-turner">
    <span class="muted number"
      >{{ whole(first + 1) }}–{{ whole(Math.min(total, first + size)) }} of {{ whole(total) }}</span
    >
    <button type="button" :disabled="first === 0" @click="first -= size">Previous</button>
    <button type="button" :disabled="first + size >= total" @click="first += size">Next</button>
  </div>
</template>
