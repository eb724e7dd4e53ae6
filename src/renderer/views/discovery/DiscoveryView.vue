<script setup lang="ts">
import { computed, ref } from 'vue'
import { edgeMethods, type Ablation, type DiscoveryMethod, type Metric } from '@shared/circuits'
import BosSwitch from '../../components/BosSwitch.vue'
import ChoiceField from '../../components/ChoiceField.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import RunPicker from '../../components/RunPicker.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import DiscoveryFigures from '../../results/circuits/DiscoveryFigures.vue'
import { ablationTitles, methodTitles, metricTitles } from '../../results/circuits/names'
import RunFindings from '../../results/RunFindings.vue'
import { useDraft } from '../../stores/draft'
import { useRuns, useShownRun } from '../../stores/runs'
import { useSession } from '../../stores/session'
import ExportButtons from '../circuits/ExportButtons.vue'
import { usePairedSet } from '../prompts/set-choice'
import TaskCheck from '../prompts/TaskCheck.vue'

const session = useSession()
const runs = useRuns()
const draft = useDraft()
const { sets, prompts, set } = usePairedSet()
const { summaries, id, run, error } = useShownRun('discover')

const scoring = ref('half')
const scoringSets = computed((): Record<string, string> => ({
  half: 'A held-out half',
  same: 'The same (in-sample)',
  ...Object.fromEntries(sets.value.map(({ id, name }) => [id, name])),
}))
const method = ref<DiscoveryMethod>('eap-ig')
const findsNodes = computed(() => !edgeMethods.some((name) => name === method.value))
const metric = ref<Metric>('logit-diff')
const ablation = ref<Ablation>('resample')
const keepMlps = ref(false)
const size = ref<number | ''>('')
const threshold = ref(0.01)
const seed = ref(0)

const discover = () =>
  runs.queue({
    kind: 'discover',
    prompts: prompts.value!,
    heldOut: sets.value.find(({ id }) => id === scoring.value)?.id,
    inSample: scoring.value === 'same',
    method: method.value,
    metric: metric.value,
    seed: seed.value,
    ...(findsNodes.value && { ablation: ablation.value, keepMlps: keepMlps.value }),
    ...(method.value === 'acdc' ? { threshold: threshold.value } : { size: size.value || undefined }),
  })

function edit() {
  draft.load(run.value!.result.circuit)
  session.go('circuits')
}
</script>

<template>
  <ViewFrame title="Discovery" question="Find a circuit on some prompts, and score it on others.">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls>
      <form id="discovering" class="toolbar" @submit.prevent="discover">
        <ItemPicker v-model="prompts" label="Paired prompts" :items="sets" />
        <ChoiceField v-model="scoring" label="Score on" :choices="scoringSets" />
        <ChoiceField v-model="method" label="Method" :choices="methodTitles" />
        <ChoiceField v-model="metric" label="Metric" :choices="metricTitles" />
        <label
          v-if="method === 'acdc'"
          class="field"
          title="The share of the clean and corrupt runs’ difference that an edge must be worth"
        >
          <span>Threshold</span>
          <input v-model.number="threshold" type="number" min="0.000001" step="any" required />
        </label>
        <label
          v-else
          class="field"
          title="Left empty: the fewest that come within 10% of the model on the finding prompts"
        >
          <span>Size</span>
          <input v-model.number="size" type="number" min="1" placeholder="auto" />
        </label>
        <template v-if="findsNodes">
          <ChoiceField v-model="ablation" label="Ablation" :choices="ablationTitles" />
          <label class="check"><input v-model="keepMlps" type="checkbox" />Keep every MLP</label>
        </template>
        <NumberField v-model="seed" label="Seed" />
      </form>
      <div class="row">
        <TaskCheck v-if="set" :set view="discovery" />
        <span class="grow" />
        <BosSwitch />
        <button class="primary" form="discovering" :disabled="!prompts">Discover</button>
      </div>
    </template>

    <ErrorNote v-if="error" :message="error" />
    <template v-else-if="run">
      <RunFindings :run />
      <div class="row">
        <button @click="edit">Open in the editor</button>
        <ExportButtons :circuit="run.result.circuit" :run="run.id" />
        <span class="muted">The circuit is saved in the project, ready for the leaderboard.</span>
      </div>
      <DiscoveryFigures :result="run.result" />
    </template>
    <NoRunYet
      v-else-if="!summaries.length"
      title="No circuit found yet"
      text="A method ranks the model’s nodes or edges on half of the prompts. The best of them are scored on the other half, beside random ones."
      :needs="prompts ? null : 'prompts'"
    >
      <button form="discovering">Find a circuit</button>
    </NoRunYet>
  </ViewFrame>
</template>
