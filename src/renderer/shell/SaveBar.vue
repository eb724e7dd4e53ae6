<script setup lang="ts">
// Small buttons at the corner of whichever chart or table is under the pointer. The palette has them for the keyboard.
import { computed, shallowRef, useTemplateRef } from 'vue'
import { usePalette } from '../components/scheme'
import { savable, savingsOf } from '../export/savings'
import { useSession } from '../stores/session'

const session = useSession()
const palette = usePalette()
const bar = useTemplateRef('bar')
const target = shallowRef<HTMLElement | null>(null)

document.addEventListener('pointerover', (event) => {
  const element = event.target as HTMLElement
  if (!bar.value?.contains(element)) target.value = element.closest(savable)
})
for (const type of ['scroll', 'keydown']) document.addEventListener(type, () => (target.value = null), true)

/** Just above the corner, where it hides no figure, but never outside what is scrolled into view. */
const place = computed(() => {
  const { top, right } = target.value!.getBoundingClientRect()
  const pane = (target.value!.closest('.body') ?? document.body).getBoundingClientRect()
  return { top: `${Math.max(top - 18, pane.top)}px`, left: `${Math.min(right, pane.right - 14)}px` }
})
</script>

<template>
  <div v-if="target" ref="bar" class="row bar" role="toolbar" aria-label="Save" :style="place">
    <button
      v-for="{ title, label, save } in savingsOf(target, palette)"
      :key="title"
      class="link"
      :title="label"
      @click="session.attemptSave(save)"
    >
      {{ title }}
    </button>
  </div>
</template>

<style scoped>
.bar {
  position: fixed;
  z-index: 5;
  height: 19px;
  padding: 0 7px;
  border: 1px solid var(--line);
  border-radius: 3px;
  background: var(--raised);
  font-size: 10.5px;
  translate: -100% 0;
}
</style>
