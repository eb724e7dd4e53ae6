<script setup lang="ts">
import { computed } from 'vue'
import type { Ablation } from '@shared/circuits'
import type { PromptSetSummary } from '@shared/window/prompts'
import { call } from '../../bridge'
import ErrorNote from '../../components/ErrorNote.vue'
import FlagList from '../../components/FlagList.vue'
import SettingList from '../../components/SettingList.vue'
import RecoveryBar from '../../results/circuits/RecoveryBar.vue'
import { rangeOf } from '../../results/circuits/recovery-columns'
import { useAnswer } from '../../stores/answer'
import { useDraft } from '../../stores/draft'
import { useSession } from '../../stores/session'
import { counted, decimal, interval } from '../../text/numbers'
import type { Setting } from '../../text/settings'

const { set, ablation, rows } = defineProps<{ set: PromptSetSummary; ablation: Ablation; rows: number }>()
const session = useSession()
const draft = useDraft()

const order = computed(() => {
  const { nodes, edges, keepMlps, model, foundOn } = draft.circuit
  const circuit = { name: 'this circuit', nodes, edges, keepMlps, model, foundOn }
  return { kind: 'preview', prompts: set.id, rows: Math.max(1, Math.floor(rows) || 1), ablation, circuit } as const
})
const key = computed(() => JSON.stringify([order.value, session.model?.fingerprint, session.project?.settings.bos]))
const { answer, error } = useAnswer(
  () => session.view === 'circuits' && key.value,
  (asked) => (asked ? call('previewCircuit', order.value).then((result) => ({ asked, ...result })) : null),
)
const stale = computed(() => answer.value?.asked !== key.value)

const figures = computed((): Setting[] => {
  const { size, gap, normalizedRecovery, logitDiff, fullLogitDiff, promptCount } = answer.value!
  return [
    ['Size', counted(size, draft.circuit.edges ? 'edge' : 'node')],
    ['Gap', decimal(gap, 3)],
    ['Normalised', decimal(normalizedRecovery)],
    ['Logit difference', `${decimal(logitDiff)} of ${decimal(fullLogitDiff)}`],
    ['Prompts', promptCount < set.count ? `the first ${promptCount} of ${set.count}` : String(promptCount)],
  ]
})
</script>

<template>
  <ErrorNote v-if="error" :message="error" />
  <section v-else class="stack tight" :class="{ stale }" aria-label="Recovery" aria-live="polite" :aria-busy="stale">
    <template v-if="answer">
      <p class="headline">
        <strong>R = {{ decimal(answer.recovery) }}</strong>
        <span class="muted">{{ interval(answer.interval) }}</span>
        <span v-if="answer.unstable || answer.reading" class="badge" :class="{ caution: answer.unstable }">{{
          answer.unstable ? 'unstable' : answer.reading
        }}</span>
      </p>
      <div class="bar">
        <RecoveryBar :range="rangeOf([answer], 1.25)" :circuit="answer" />
        <RecoveryBar :range="rangeOf([answer], 1.25)" />
      </div>
      <SettingList :settings="figures" />
      <p class="caption">A circuit that is tuned on these prompts should be ranked on others.</p>
      <FlagList :flags="answer.flags" />
    </template>
    <p v-else class="muted">Scoring…</p>
  </section>
</template>

<style scoped>
.stale {
  color: var(--muted);
  filter: grayscale(1);
}

.headline {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 8px;
}

.headline strong {
  font-size: 22px;
  font-variant-numeric: tabular-nums;
}

.bar {
  display: grid;
  gap: 6px;
  padding: 6px;
}
</style>
