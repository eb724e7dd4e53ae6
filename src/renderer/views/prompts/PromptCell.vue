<script setup lang="ts">
import { computed } from 'vue'
import type { InspectedPrompt, PromptRow } from '@shared/prompts'
import TokenStrip from '../../components/TokenStrip.vue'
import { useSession } from '../../stores/session'
import { cellText, type Field } from './cells'

const {
  row,
  field,
  inspected = undefined,
} = defineProps<{ row: PromptRow; field: Field; inspected?: InspectedPrompt }>()
const session = useSession()
/** More do not fit in a cell. The panel below the table has them all, and BOS. */
const mostTokens = 40

const strip = computed(() => {
  if (!inspected || field === 'template' || field === 'positions') return null
  if (field === 'answers' || field === 'distractors' || field === 'probes') {
    // A word that is no single token has none to show.
    return inspected[field].length < (row[field]?.length ?? 0) ? null : { tokens: inspected[field].slice(0, 8) }
  }
  const first = inspected.clean[0]?.id === session.model?.bos?.id ? 1 : 0
  const tokens = inspected[field]?.slice(first, mostTokens)
  if (!tokens?.length) return null
  if (field !== 'clean') return { tokens, against: inspected.clean.slice(first) }
  const labels = Object.entries(inspected.positions).filter(([label]) => label !== 'end')
  return { tokens, positions: Object.fromEntries(labels.map(([label, index]) => [label, index - first])) }
})
</script>

<template>
  <TokenStrip v-if="strip" v-bind="strip" />
  <span v-else class="text">{{ cellText(row, field).slice(0, 300) }}</span>
</template>

<style scoped>
.text {
  font: 1.08em/19px var(--mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
