<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import type { PromptSetSummary } from '@shared/window/circuits'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import PageTurner from '../../components/PageTurner.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useAnswer } from '../../stores/answer'
import { useChoice } from '../../stores/choice'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'
import PromptTable from './PromptTable.vue'

const pageSize = 25
const session = useSession()
const sets = computed(() => session.project?.promptSets ?? [])
const { id, item: set } = useChoice(() => sets.value)
const start = ref(0)
watch(id, () => (start.value = 0), { flush: 'sync' })

const { answer: page, error } = useAnswer(
  () => JSON.stringify([id.value, start.value, session.model?.fingerprint, session.project?.settings.bos]),
  () => (id.value ? call('inspectPrompts', { id: id.value, start: start.value, count: pageSize }) : null),
)

const count = ref(100)
const seed = ref(0)
const exact = ref(false)
const adding = ref(false)

async function add(make: () => Promise<PromptSetSummary | null>) {
  adding.value = true
  id.value = (await session.attempt(make))?.id ?? id.value
  adding.value = false
}
const generate = () =>
  add(() => call('generatePrompts', { kind: 'task', task: 'ioi', count: count.value, seed: seed.value }))
const importFile = () => add(() => call('importPrompts', { exact: exact.value }))
</script>

<template>
  <ViewFrame title="Prompts" question="Each row exactly as the model gets it.">
    <template #controls>
      <form class="toolbar" @submit.prevent="generate">
        <ItemPicker v-model="id" label="Prompt set" :items="sets" />
        <BosSwitch />
        <span class="grow" />
        <NumberField v-model="count" label="Count" :min="1" :max="100_000" />
        <NumberField v-model="seed" label="Seed" />
        <button :disabled="adding">Generate ioi</button>
        <label class="check exact" title="Give no answer a leading space, and leave trailing spaces where they are">
          <input v-model="exact" type="checkbox" />Spaces as written
        </label>
        <button type="button" :disabled="adding" @click="importFile">Import file…</button>
      </form>
    </template>

    <template v-if="set">
      <div class="row">
        <p class="grow clipped">
          <strong>{{ counted(set.count, 'row') }}</strong>
          <span class="muted">
            {{ set.origin.kind === 'file' ? ` from ${set.origin.path}` : ` of the ${set.origin.task} task` }}. Tokens
            that differ from the clean prompt are underlined.
          </span>
        </p>
        <PageTurner v-model="start" :total="set.count" :size="pageSize" />
      </div>
      <ErrorNote v-if="error" :message="error" />
      <PromptTable v-else-if="page" :rows="page.rows" />
    </template>
    <NoRunYet
      v-else
      title="No prompts yet"
      text="Generate the indirect-object task, or import JSON Lines or JSON. A row has clean, and as needed corrupt, answers, distractors, probes, control, template and positions."
    >
      <button class="primary" :disabled="adding" @click="generate">Generate {{ counted(count || 0, 'prompt') }}</button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.exact {
  margin-left: 8px;
  padding-left: 18px;
  border-left: 1px solid var(--line);
}
</style>
