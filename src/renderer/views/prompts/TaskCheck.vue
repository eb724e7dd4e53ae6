<script lang="ts">
import type { ResultOf } from '@shared/results'

/** Ids and fingerprints go by content, so an answer never goes stale. */
const known = new Map<string, Promise<ResultOf<'check'>>>()
</script>

<script setup lang="ts">
import { computed } from 'vue'
import type { ViewName } from '@shared/views'
import type { PromptSetSummary } from '@shared/window/prompts'
import { call } from '../../bridge'
import { useAnswer } from '../../stores/answer'
import { useSession } from '../../stores/session'
import { decimal, estimate, percent } from '../../text/numbers'

const { set, view, paused } = defineProps<{
  set: PromptSetSummary
  /** It asks only while this view is on show. */ view: ViewName
  paused?: boolean
}>()
const session = useSession()
const rows = 100
const key = computed(() => JSON.stringify([set.id, session.model?.fingerprint, session.project?.settings.bos]))

async function ask(asked: string) {
  if (!known.has(asked)) known.set(asked, call('checkTask', { kind: 'check', prompts: set.id, rows }))
  try {
    return { asked, ...(await known.get(asked)!) }
  } catch (error) {
    known.delete(asked)
    throw error
  }
}
const { answer, error } = useAnswer(
  () => session.view === view && !paused && key.value,
  (asked) => (asked ? ask(asked) : null),
)
const result = computed(() => (answer.value?.asked === key.value ? answer.value : null))
</script>

<template>
  <p role="status" aria-label="Task check" class="clipped" :title="error ?? undefined">
    <template v-if="result">
      <span class="badge" :class="{ caution: !result.task.solved }">
        The model {{ result.task.solved ? 'solves' : 'does not solve' }} this task
      </span>
      Margin {{ estimate(result.task.margin) }}, accuracy {{ percent(result.task.accuracy.value, 0) }}
      <span class="muted">
        on {{ set.count > rows ? `the first ${rows}` : 'the clean' }} prompts; corrupt margin
        {{ decimal(result.corruptMargin.value) }}.
      </span>
    </template>
    <span v-else class="muted">{{ error ?? 'Checking whether the model solves this task…' }}</span>
  </p>
</template>
