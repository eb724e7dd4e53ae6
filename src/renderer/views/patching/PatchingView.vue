<script setup lang="ts">
import { ref } from 'vue'
import type { Metric, PatchSites } from '@shared/circuits'
import BosSwitch from '../../components/BosSwitch.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import RunPicker from '../../components/RunPicker.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import PatchFigures from '../../results/circuits/PatchFigures.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useChoice } from '../../stores/choice'
import { useMaterials } from '../../stores/materials'
import { useRuns, useShownRun } from '../../stores/runs'
import { metricTitles, siteTitles } from '../../results/circuits/names'

const runs = useRuns()
const { pairedSets } = useMaterials()
const { id: prompts } = useChoice(() => pairedSets.value)
const { summaries, id, run, error } = useShownRun('patch')

const sites = ref<PatchSites>('heads')
const metric = ref<Metric>('logit-diff')
const seed = ref(0)
const patch = () =>
  runs.queue({ kind: 'patch', prompts: prompts.value!, sites: sites.value, metric: metric.value, seed: seed.value })
</script>

<template>
  <ViewFrame title="Patching" question="Which clean activations bring the answer back in the corrupt run?">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls>
      <form id="patching" class="toolbar" @submit.prevent="patch">
        <ItemPicker v-model="prompts" label="Paired prompts" :items="pairedSets" />
        <SegmentedChoice v-model="sites" label="Sites" :choices="siteTitles" />
        <label class="field">
          <span>Metric</span>
          <select v-model="metric">
            <option v-for="(title, name) in metricTitles" :key="name" :value="name">{{ title }}</option>
          </select>
        </label>
        <NumberField v-model="seed" label="Seed" />
        <BosSwitch />
        <button class="primary" :disabled="!prompts">Patch</button>
      </form>
    </template>

    <ErrorNote v-if="error" :message="error" />
    <template v-else-if="run">
      <RunFindings :run />
      <div class="figures"><PatchFigures :result="run.result" /></div>
    </template>
    <NoRunYet
      v-else-if="!summaries.length"
      title="Nothing patched yet"
      text="Patching needs rows with a clean and a corrupt prompt of equal length, an answer and a distractor."
      :needs="prompts ? null : 'prompts'"
    >
      <button form="patching">Run the sweep</button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.figures {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 28px;
}
</style>
