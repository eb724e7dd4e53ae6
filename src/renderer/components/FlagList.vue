<script setup lang="ts">
import { computed } from 'vue'
import type { PromptNotes } from '@shared/prompts'
import type { Flag } from '@shared/results'
import { noteSentences } from '../text/notes'

const { flags, notes = undefined } = defineProps<{ flags: Flag[]; notes?: PromptNotes }>()
const messages = computed(() => [...flags.map(({ message }) => message), ...(notes ? noteSentences(notes) : [])])
</script>

<template>
  <ul v-if="messages.length" class="flags" aria-label="Flags">
    <li v-for="message in messages" :key="message">{{ message }}</li>
  </ul>
</template>

<style scoped>
.flags {
  padding: 4px 10px 4px 24px;
  border-left: 2px solid var(--caution);
  background: var(--caution-surface);
  font-size: 11.5px;
  list-style: square;
  overflow-wrap: anywhere;
}

li::marker {
  color: var(--caution);
}
</style>
