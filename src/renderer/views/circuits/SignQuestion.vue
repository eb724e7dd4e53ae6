<script setup lang="ts">
import { computed } from 'vue'
import type { Circuit, HelpfulSign } from '@shared/circuits'
import { percent } from '../../text/numbers'

const { circuit } = defineProps<{ circuit: Circuit }>()
defineEmits<{ answer: [helpful?: HelpfulSign] }>()
const negative = computed(() => {
  const scores = Object.values(circuit.scores ?? {})
  return percent(scores.filter((score) => score < 0).length / scores.length, 0)
})
</script>

<template>
  <div class="question row" role="group" aria-label="Sign of the scores">
    <p class="grow">
      <strong>Which sign does {{ circuit.name }} give to helpful scores?</strong>
      Tools differ. Of this circuit’s scores, {{ negative }} are negative. Its recovery does not depend on your answer.
    </p>
    <button @click="$emit('answer', 'positive')">Positive</button>
    <button @click="$emit('answer', 'negative')">Negative</button>
    <button @click="$emit('answer')">Drop the scores</button>
  </div>
</template>

<style scoped>
.question {
  padding: 7px 10px;
  border-left: 2px solid var(--accent);
  background: var(--selected);
}
</style>
