<script setup lang="ts">
import { ref, watch } from 'vue'
import { parseBand } from '@shared/protocols'

defineProps<{ placeholder: string }>()
/** Null leaves the choice to the run. */
const band = defineModel<[number, number] | null>({ required: true })
const typed = ref('')
watch(band, (now) => String(now) !== String(parseBand(typed.value)) && (typed.value = now?.join('-') ?? ''), {
  immediate: true,
})

function read(event: Event) {
  const input = event.target as HTMLInputElement
  band.value = parseBand(typed.value)
  input.setCustomValidity(
    typed.value && !parseBand(typed.value) ? 'Give the first and the last layer, as in 3-8, or one layer.' : '',
  )
}
</script>

<template>
  <label class="field" title="A range such as 3-8, or one layer">
    <span>Layers</span>
    <input v-model.trim="typed" size="7" :placeholder @input="read" />
  </label>
</template>
