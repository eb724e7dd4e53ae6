<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { InputError } from '@shared/failure'
import { taskNames, type Split } from '@shared/prompts'
import type { TaskDefinition } from '@shared/tasks'
import type { ImportOrder, PromptOffer, PromptSetSummary } from '@shared/window/prompts'
import { call, offerDropped } from '../../bridge'
import ChoiceField from '../../components/ChoiceField.vue'
import FlagList from '../../components/FlagList.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useAnswer } from '../../stores/answer'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'
import ImportPanel from './ImportPanel.vue'
import { useOpenSet } from './open-set'
import OwnTask from './OwnTask.vue'
import SetBar from './SetBar.vue'
import SetEditor from './SetEditor.vue'
import SourceNotice from './SourceNotice.vue'
import TaskCheck from './TaskCheck.vue'

const session = useSession()
const editor = useOpenSet()
const { set, sheet, unsaved } = editor
const { answer: builtIn } = useAnswer(
  () => null,
  () => call('listBuiltInPrompts'),
)

const tasks = computed((): Record<string, string> => ({
  ...Object.fromEntries(taskNames.map((name) => [name, name])),
  own: 'Your own…',
  file: 'From a task file…',
  ...Object.fromEntries(builtIn.value?.map(({ name }) => [name, `${name} (for lenses)`]) ?? []),
}))
const halves = { both: 'Both', find: 'To find on', score: 'To score on' }
const task = ref('ioi')
const fixed = computed(() => builtIn.value?.find(({ name }) => name === task.value))
const own = shallowRef<TaskDefinition>()
const half = ref<Split | 'both'>('both')
const count = ref(100)
const seed = ref(0)
const adding = ref(false)
const offer = shallowRef<PromptOffer | null>(null)
const removed = ref<string | null>(null)

/** The editor and the import start afresh with each sheet and each file. */
const [sheets, offers] = [ref(0), ref(0)]
watch(sheet, () => sheets.value++, { flush: 'sync' })
watch(offer, () => offers.value++, { flush: 'sync' })

/** Checking the task runs the model, which would hold up the tokens of what is being typed. */
const typing = ref(false)
watch([sheet, () => sheet.value?.rows.value], ([now], [before], onStale) => {
  typing.value = now === before
  const pause = setTimeout(() => (typing.value = false), 3000)
  onStale(() => clearTimeout(pause))
})

async function add(make: () => Promise<PromptSetSummary | null>) {
  adding.value = true
  if (await editor.open(make)) [offer.value, removed.value] = [null, null]
  adding.value = false
}

const generate = () =>
  add(async () => {
    if (fixed.value) return call('addBuiltInPrompts', task.value)
    const definition = task.value === 'file' ? await call('openTask') : task.value === 'own' ? own.value : undefined
    if (definition === null) return null
    const split = half.value === 'both' ? undefined : half.value
    const origin = { task: definition?.name ?? task.value, definition, split, count: count.value, seed: seed.value }
    return call('generatePrompts', { kind: 'task', ...origin })
  })
const cannotGenerate = computed(() => adding.value || (task.value === 'own' && !own.value))

const offerFile = async (find: (id: string) => Promise<PromptOffer | null>) =>
  (offer.value = (await editor.act(find)) ?? offer.value)
const importOffered = (order: ImportOrder) => add(() => call('importPrompts', order))

const dropping = ref(false)
function onDrag(event: DragEvent) {
  if (!event.dataTransfer?.types.includes('Files')) return
  event.preventDefault()
  dropping.value = event.type === 'dragover'
  if (event.type !== 'drop') return
  const [file, ...others] = event.dataTransfer.files
  void offerFile(() => {
    if (!file || others.length > 0) throw new InputError('Files are imported one at a time. Drop one.')
    return offerDropped(file)
  })
}
</script>

<template>
  <ViewFrame
    title="Prompts"
    question="Each row exactly as the model gets it."
    :class="{ dropping }"
    v-on="{ dragover: onDrag, dragleave: onDrag, drop: onDrag }"
  >
    <template #controls>
      <form id="generating" class="toolbar" @submit.prevent="generate">
        <ChoiceField v-model="task" label="Task" :choices="tasks" />
        <template v-if="!fixed">
          <ChoiceField v-model="half" label="Half" :choices="halves" />
          <NumberField v-model="count" label="Count" :min="1" :max="100_000" />
          <NumberField v-model="seed" label="Seed" />
        </template>
        <button :disabled="cannotGenerate">{{ fixed ? 'Add' : 'Generate' }}</button>
        <p class="check grow muted">
          <span class="clipped">{{ fixed?.description }}</span>
        </p>
        <button type="button" :disabled="adding" @click="add(() => call('newPrompts'))">New set</button>
        <button
          type="button"
          title="Or drop a file on this view"
          :disabled="adding"
          @click="offerFile(() => call('choosePromptFile'))"
        >
          Import file…
        </button>
      </form>
    </template>

    <OwnTask v-show="task === 'own' && !offer" @define="own = $event" />
    <p v-if="removed" class="row" role="status">
      Removed “{{ removed }}”. Stored runs keep the prompts that they used.
      <button class="link" @click="add(() => call('restorePrompts'))">Bring it back</button>
      <button class="link" @click="removed = null">Dismiss</button>
    </p>
    <ImportPanel
      v-if="offer"
      :key="`offer ${offers}`"
      :offer
      :busy="adding"
      @import="importOffered"
      @cancel="offer = null"
    />
    <template v-else-if="set && sheet">
      <SetBar :set :editor @removed="removed = $event" />
      <SourceNotice :set @import="offerFile((id) => call('offerPromptSource', id))" />
      <TaskCheck v-if="set.paired" :set view="prompts" :paused="typing" class="check-line" />
      <FlagList :flags="set.notes?.map((message) => ({ code: 'note', message })) ?? []" />
      <SetEditor :key="sheets" :sheet :unsaved />
    </template>
    <NoRunYet
      v-else-if="!session.project?.promptSets.length"
      title="No prompts yet"
      text="Generate a task, type a new set, or drop a JSON, CSV, TSV or xlsx file here. A row has clean, and as needed corrupt, answers, distractors, probes, control, template and positions."
    >
      <button class="primary" form="generating" :disabled="cannotGenerate">
        {{ fixed ? `Add ${task}` : `Generate ${counted(count || 0, 'prompt')}` }}
      </button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.check-line {
  flex: none;
}

.dropping {
  outline: 2px dashed var(--accent);
  outline-offset: -6px;
}
</style>
