<script setup lang="ts">
import { computed } from 'vue'
import type { InspectedPrompt, PromptRow } from '@shared/prompts'
import TokenStrip from '../../components/TokenStrip.vue'
import type { RowChecks } from './row-checks'

const { row, checks } = defineProps<{ row: PromptRow; checks: RowChecks }>()
/** While a row's new tokens are on their way, its last ones stay. */
const prompt = computed<InspectedPrompt | undefined>((last) => checks.tokensOf(row) ?? last)
const problems = computed(() => new Set([...checks.faultsOf(row), ...(prompt.value?.problems ?? [])]))
const variants = ['clean', 'corrupt', 'control'] as const
const targets = ['answers', 'distractors', 'probes'] as const
</script>

<template>
  <section class="detail" aria-label="Row as the model gets it" tabindex="0">
    <template v-if="prompt">
      <p v-for="problem in problems" :key="problem" class="problem">Row {{ prompt.row }}: {{ problem }}</p>
      <template v-for="variant in variants" :key="variant">
        <div v-if="prompt[variant]" class="variant">
          <span class="caption">{{ variant }}, {{ prompt[variant].length }}</span>
          <TokenStrip v-if="variant === 'clean'" :tokens="prompt.clean" :positions="prompt.positions" />
          <TokenStrip v-else :tokens="prompt[variant]" :against="prompt.clean" />
        </div>
      </template>
      <div class="targets">
        <template v-for="target in targets" :key="target">
          <div v-if="prompt[target].length" class="variant">
            <span class="caption">{{ target }}</span>
            <TokenStrip :tokens="prompt[target]" />
          </div>
        </template>
      </div>
    </template>
  </section>
</template>

<style scoped>
.detail {
  flex: none;
  height: 124px;
  padding: 7px 10px;
  overflow: auto;
  border: 1px solid var(--line);
  border-radius: 4px;
  font-size: 12px;
}

.variant {
  display: grid;
  grid-template-columns: 72px auto;
  align-items: start;
  margin-bottom: 3px;
}

.targets {
  display: flex;
  flex-wrap: wrap;
  gap: 0 28px;
}

.problem {
  margin-bottom: 3px;
  color: var(--danger);
}
</style>
