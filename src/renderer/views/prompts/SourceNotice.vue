<script setup lang="ts">
import { onScopeDispose, ref } from 'vue'
import { fileOriginOf } from '@shared/prompts'
import type { PromptSetSummary } from '@shared/window/prompts'
import { call } from '../../bridge'
import { useAnswer } from '../../stores/answer'
import { useSession } from '../../stores/session'

const { set } = defineProps<{ set: PromptSetSummary }>()
defineEmits<{ import: [] }>()
const session = useSession()

/** The file is changed in another program, so coming back from one is the time to look. */
const returns = ref(0)
const onReturn = () => returns.value++
addEventListener('focus', onReturn)
onScopeDispose(() => removeEventListener('focus', onReturn))

const { answer: state } = useAnswer(
  () => session.view === 'prompts' && JSON.stringify([fileOriginOf(set.origin), returns.value]),
  (shown) => (shown ? call('checkPromptSource', set.id) : null),
)
</script>

<template>
  <div v-if="state === 'changed'" class="row" role="status" aria-label="Source file">
    <span class="badge caution">The file has changed since it was imported</span>
    <span class="muted">This set and its runs still have the earlier rows.</span>
    <button class="link" @click="$emit('import')">Import it again…</button>
  </div>
  <p v-else-if="state === 'missing'" class="muted" role="status" aria-label="Source file">
    The file is no longer there. The project keeps these rows.
  </p>
</template>
