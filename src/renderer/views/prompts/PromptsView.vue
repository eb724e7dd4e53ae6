<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { taskNames, type Split } from '@shared/prompts'
import type { TaskDefinition } from '@shared/tasks'
import type { PromptSetSummary } from '@shared/window/prompts'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import ChoiceField from '../../components/ChoiceField.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import FlagList from '../../components/FlagList.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import PageTurner from '../../components/PageTurner.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useAnswer } from '../../stores/answer'
import { useChoice } from '../../stores/choice'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'
import OwnTask from './OwnTask.vue'
import PromptTable from './PromptTable.vue'
import { withDistinctName } from './set-choice'
import TaskCheck from './TaskCheck.vue'

const pageSize = 25
const session = useSession()
const sets = computed(() => session.project?.promptSets.map(withDistinctName) ?? [])
const { id, item: set } = useChoice(() => sets.value)
const start = ref(0)
watch(id, () => (start.value = 0), { flush: 'sync' })

const { answer: page, error } = useAnswer(
  () => JSON.stringify([id.value, start.value, session.model?.fingerprint, session.project?.settings.bos]),
  () => (id.value ? call('inspectPrompts', { id: id.value, start: start.value, count: pageSize }) : null),
)
const { answer: builtIn } = useAnswer(
  () => null,
  () => call('listBuiltInPrompts'),
)

const tasks = computed((): Record<string, string> => ({
  ...Object.fromEntries(taskNames.map((name) => [name, name])),
  own: 'Your own…',
  file: 'From a task file…',
  ...Object.fromEntries(builtIn.value?.map((name) => [name, `${name} (for lenses)`]) ?? []),
}))
const halves = { both: 'Both', find: 'To find on', score: 'To score on' }
const task = ref('ioi')
const isFixed = computed(() => builtIn.value?.includes(task.value))
const own = shallowRef<TaskDefinition>()
const half = ref<Split | 'both'>('both')
const count = ref(100)
const seed = ref(0)
const exact = ref(false)
const years = ref(false)
const adding = ref(false)

async function add(make: () => Promise<PromptSetSummary | null>) {
  adding.value = true
  id.value = (await session.attempt(make))?.id ?? id.value
  adding.value = false
}

const generate = () =>
  add(async () => {
    if (isFixed.value) return call('addBuiltInPrompts', task.value)
    const definition = task.value === 'file' ? await call('openTask') : task.value === 'own' ? own.value : undefined
    if (definition === null) return null
    const split = half.value === 'both' ? undefined : half.value
    const origin = { task: definition?.name ?? task.value, definition, split, count: count.value, seed: seed.value }
    return call('generatePrompts', { kind: 'task', ...origin })
  })
const importFile = () => add(() => call('importPrompts', { exact: exact.value, years: years.value }))
const cannotGenerate = computed(() => adding.value || (task.value === 'own' && !own.value))
</script>

<template>
  <ViewFrame title="Prompts" question="Each row exactly as the model gets it.">
    <template #controls>
      <form id="generating" class="toolbar" @submit.prevent="generate">
        <ChoiceField v-model="task" label="Task" :choices="tasks" />
        <template v-if="!isFixed">
          <ChoiceField v-model="half" label="Half" :choices="halves" />
          <NumberField v-model="count" label="Count" :min="1" :max="100_000" />
          <NumberField v-model="seed" label="Seed" />
        </template>
        <button :disabled="cannotGenerate">{{ isFixed ? 'Add' : 'Generate' }}</button>
        <span class="grow" />
        <label class="check" title="Give no answer a leading space, and leave trailing spaces where they are">
          <input v-model="exact" type="checkbox" />Spaces as written
        </label>
        <label class="check" title="A row’s label is the year YY, and its answers are the later years">
          <input v-model="years" type="checkbox" />Greater-than file
        </label>
        <button type="button" :disabled="adding" @click="importFile">Import file…</button>
      </form>
    </template>

    <OwnTask v-show="task === 'own'" @define="own = $event" />
    <template v-if="set">
      <div class="toolbar">
        <ItemPicker v-model="id" label="Prompt set" :items="sets" />
        <BosSwitch />
        <p class="check grow muted">
          <span class="clipped">
            {{ set.origin.kind === 'file' ? `From ${set.origin.path}` : set.name }}. Tokens that differ from the clean
            prompt are underlined.
          </span>
        </p>
        <PageTurner v-model="start" :total="set.count" :size="pageSize" />
      </div>
      <TaskCheck v-if="set.paired" :set view="prompts" class="fixed" />
      <FlagList :flags="set.notes?.map((message) => ({ code: 'note', message })) ?? []" />
      <ErrorNote v-if="error" :message="error" />
      <PromptTable v-else-if="page" :rows="page.rows" />
    </template>
    <NoRunYet
      v-else
      title="No prompts yet"
      text="Generate a task, write one of your own, or import JSON, CSV, TSV or xlsx. A row has clean, and as needed corrupt, answers, distractors, probes, control, template and positions."
    >
      <button class="primary" form="generating" :disabled="cannotGenerate">
        {{ isFixed ? `Add ${task}` : `Generate ${counted(count || 0, 'prompt')}` }}
      </button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.fixed {
  flex: none;
}
</style>
