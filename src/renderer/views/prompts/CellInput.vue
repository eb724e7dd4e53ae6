<script setup lang="ts">
import { onMounted, ref, useTemplateRef } from 'vue'

const { start } = defineProps<{ label: string; start: string; fault: string | null }>()
/** `end` gives the rows and columns to move on by, or nothing if the focus has gone elsewhere. */
const emit = defineEmits<{ type: [text: string]; end: [move?: [down: number, right: number]]; cancel: [] }>()
const text = ref(start)
const input = useTemplateRef('input')
onMounted(() => input.value!.focus())

function onKey(event: KeyboardEvent) {
  const { key, shiftKey, isComposing } = event
  if (isComposing) return
  if (key === 'Escape') emit('cancel')
  else if (key === 'Tab') emit('end', [0, shiftKey ? -1 : 1])
  else if (key === 'Enter' && !shiftKey) emit('end', [1, 0])
  else return
  event.preventDefault()
}
</script>

<template>
  <div class="editing" @keydown="onKey">
    <textarea
      ref="input"
      v-model="text"
      :aria-label="label"
      :aria-invalid="Boolean(fault)"
      spellcheck="false"
      @input="emit('type', text)"
      @blur="emit('end')"
    />
    <p v-if="fault" role="alert" class="caption">{{ fault }}</p>
  </div>
</template>

<style scoped>
.editing {
  position: absolute;
  z-index: 1;
  min-width: 200px;
  box-shadow: 0 2px 8px #0004;
}

textarea {
  display: block;
  width: 100%;
  min-height: 48px;
  max-height: 180px;
  border-radius: 0;
  font: 13px/19px var(--mono);
  field-sizing: content;
  resize: none;
}

p {
  padding: 2px 8px;
  background: var(--danger-surface);
  color: var(--danger);
}
</style>
