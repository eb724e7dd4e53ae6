<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { Ablation } from '@shared/circuits'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import ChoiceField from '../../components/ChoiceField.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NumberField from '../../components/NumberField.vue'
import RunPicker from '../../components/RunPicker.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import AblationFigures from '../../results/circuits/AblationFigures.vue'
import CircuitDiagram from '../../results/circuits/CircuitDiagram.vue'
import { ablationTitles } from '../../results/circuits/names'
import RunFindings from '../../results/RunFindings.vue'
import { useDraft } from '../../stores/draft'
import { useShownRun } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { usePairedSet } from '../prompts/set-choice'
import { useCircuitImport } from './circuit-files'
import EdgeList from './EdgeList.vue'
import ExportButtons from './ExportButtons.vue'
import LiveRecovery from './LiveRecovery.vue'
import NodeMap from './NodeMap.vue'
import SignQuestion from './SignQuestion.vue'

const session = useSession()
const draft = useDraft()
const { sets, prompts, set } = usePairedSet()
const { summaries, id, run, error } = useShownRun('ablate')
const { unsigned, open, answer } = useCircuitImport((_, circuit) => draft.load(circuit))

const stored = computed(() => session.project?.circuits ?? [])
const membersOf = ({ name, keepMlps, nodes, edges }: typeof draft.circuit) =>
  JSON.stringify([name, keepMlps, nodes, edges])
/** The project's circuit that the editor holds, until it is changed. */
const same = computed(() => stored.value.find((circuit) => membersOf(circuit) === membersOf(draft.circuit)))
const choices = computed((): Record<string, string> => ({
  ...(!same.value && { draft: 'Not saved' }),
  new: 'A new circuit',
  ...Object.fromEntries(stored.value.map(({ id, name }) => [id, name])),
}))
const chosen = computed({
  get: () => same.value?.id ?? 'draft',
  set: (id) => draft.load(stored.value.find((circuit) => circuit.id === id)),
})
const named = computed(() => ({ ...draft.circuit, name: draft.circuit.name.trim() || 'my circuit' }))

const everywhere = '@'
const wanted = ref(everywhere)
const labels = computed((): Record<string, string> => ({
  [everywhere]: 'Every position',
  ...Object.fromEntries((set.value?.labels ?? ['end']).map((name) => [name, name])),
}))
const label = computed({
  get: () => (wanted.value in labels.value ? wanted.value : everywhere),
  set: (name) => (wanted.value = name),
})
const nodeAblation = ref<Ablation>('resample')
const ablation = computed({
  get: () => (draft.circuit.edges ? 'resample' : nodeAblation.value),
  set: (name) => (nodeAblation.value = name),
})
const rows = ref(32)

async function keep() {
  const id = await call('keepCircuit', named.value)
  // The project numbers a name that is taken.
  const { project } = (await call('snapshot')).state
  draft.rename(project!.circuits.find((circuit) => circuit.id === id)!.name)
  return id
}
const ablate = () =>
  session.attempt(async () =>
    call('queue', { kind: 'ablate', prompts: prompts.value!, circuit: await keep(), ablation: ablation.value }),
  )

const results = useTemplateRef('results')
// The run that is there when the view opens stays below the editor. One that arrives or is picked comes into view.
const firstShown = id.value
watch(run, (shown, before) => (before || shown?.id !== firstShown) && results.value?.scrollIntoView(), {
  flush: 'post',
})
</script>

<template>
  <ViewFrame title="Circuits" question="Edit a circuit, and see its recovery after each change.">
    <template #controls>
      <div class="toolbar">
        <ChoiceField v-model="chosen" label="Circuit" :choices />
        <label class="field">
          <span>Name</span>
          <input
            :value="draft.circuit.name"
            size="16"
            @input="draft.rename(($event.target as HTMLInputElement).value)"
          />
        </label>
        <button class="primary" :disabled="Boolean(same)" @click="session.attempt(keep)">Save to project</button>
        <button :disabled="!draft.canUndo" @click="draft.undo">Undo</button>
        <button
          v-if="same && !same.published"
          title="It stays in the editor, and in the runs that used it"
          @click="session.attempt(() => call('removeCircuit', same!.id))"
        >
          Remove
        </button>
        <span class="grow" />
        <button @click="open">Open file…</button>
        <ExportButtons :circuit="named" />
      </div>
    </template>

    <SignQuestion v-if="unsigned" :circuit="unsigned.circuit" @answer="answer" />
    <div v-if="session.model" class="editor">
      <div class="stack tight">
        <div v-if="!draft.circuit.edges" class="toolbar">
          <ChoiceField v-model="label" label="A click keeps a node at" :choices="labels" />
          <label class="check">
            <input
              type="checkbox"
              :checked="draft.circuit.keepMlps"
              @change="draft.change({ keepMlps: !draft.circuit.keepMlps })"
            />Keep every MLP
          </label>
        </div>
        <NodeMap
          :layers="session.model.layers"
          :heads="session.model.heads"
          :label="label === everywhere ? null : label"
        />
        <p class="caption">
          {{
            draft.circuit.edges
              ? 'A click takes a node out with all its edges.'
              : 'Columns are heads. Delete takes a node out at every position.'
          }}
          <template v-if="draft.circuit.source">Source: {{ draft.circuit.source }}.</template>
        </p>
      </div>
      <div class="stack">
        <div class="toolbar">
          <ItemPicker v-model="prompts" label="Paired prompts" :items="sets" class="prompts" />
          <NumberField v-model="rows" label="Rows" :min="1" hint="The first rows of the set, for a quick answer" />
          <ChoiceField
            v-model="ablation"
            label="Ablation"
            :choices="ablationTitles"
            :disabled="Boolean(draft.circuit.edges)"
          />
          <BosSwitch />
        </div>
        <template v-if="set">
          <LiveRecovery :set :ablation :rows />
          <div class="row">
            <button
              title="On the whole set: what the model loses without this circuit, and what each node’s removal costs"
              @click="ablate"
            >
              Save and ablate
            </button>
            <button class="link" @click="session.go('leaderboard')">Go to the leaderboard</button>
          </div>
        </template>
        <p v-else>
          Recovery needs paired prompts. <button class="link" @click="session.go('prompts')">Add prompts</button>
        </p>
        <EdgeList v-if="draft.circuit.edges" :edges="draft.circuit.edges" />
      </div>
    </div>
    <CircuitDiagram :circuit="named" />

    <div ref="results" class="stack">
      <template v-if="summaries.length">
        <div class="row heading">
          <h2 class="grow">Ablations</h2>
          <RunPicker v-model="id" :runs="summaries" />
        </div>
        <ErrorNote v-if="error" :message="error" />
        <template v-else-if="run">
          <RunFindings :run />
          <AblationFigures :result="run.result" :circuit="run.request.circuit" />
        </template>
      </template>
    </div>
  </ViewFrame>
</template>

<style scoped>
.editor {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 400px;
  gap: 28px;
}

.prompts :deep(select) {
  max-width: 150px;
}

.heading {
  padding-top: 10px;
  border-top: 1px solid var(--edge);
}
</style>
