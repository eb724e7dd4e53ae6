<script setup lang="ts">
import type { InspectedPrompt } from '@shared/prompts'
import TokenStrip from '../../components/TokenStrip.vue'

defineProps<{ rows: InspectedPrompt[] }>()
const variants = ['clean', 'corrupt', 'control'] as const
const targets = ['answers', 'distractors', 'probes'] as const
</script>

<template>
  <table class="no-export" aria-label="First rows">
    <thead>
      <tr>
        <th class="number">Row</th>
        <th>Tokens</th>
        <th>Answers</th>
        <th>Distractors</th>
        <th>Probes</th>
        <th>Template</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="prompt in rows" :key="prompt.row">
        <td class="number muted">{{ prompt.row }}</td>
        <td class="tokens">
          <template v-for="variant in variants" :key="variant">
            <div v-if="prompt[variant]" class="variant">
              <span class="caption">{{ variant }}</span>
              <TokenStrip v-if="variant === 'clean'" :tokens="prompt.clean" :positions="prompt.positions" />
              <TokenStrip v-else :tokens="prompt[variant]" :against="prompt.clean" />
            </div>
          </template>
          <p v-for="problem in prompt.problems" :key="problem" class="problem">{{ problem }}</p>
        </td>
        <td v-for="target in targets" :key="target"><TokenStrip :tokens="prompt[target]" /></td>
        <td class="caption template clipped" :title="prompt.template">{{ prompt.template }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
td {
  font-size: 12px;
  vertical-align: top;
}

.tokens {
  width: 70%;
}

.variant {
  display: grid;
  grid-template-columns: 48px minmax(0, 1fr);
  margin-bottom: 2px;
}

.template {
  max-width: 90px;
}

.problem {
  color: var(--danger);
}
</style>
