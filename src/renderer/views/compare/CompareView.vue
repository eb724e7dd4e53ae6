<script setup lang="ts">
import { computed, ref } from 'vue'
import { compareRequestSchema } from '@shared/requests'
import BosSwitch from '../../components/BosSwitch.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import RunPicker from '../../components/RunPicker.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import CompareFigures from '../../results/lenses/CompareFigures.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useChoice } from '../../stores/choice'
import { useMaterials } from '../../stores/materials'
import { useRuns, useShownRun } from '../../stores/runs'
import PromptRanks from './PromptRanks.vue'

const runs = useRuns()
const { probedSets, transports } = useMaterials()
const { id: prompts } = useChoice(() => probedSets.value)
const { id: transportId, item: transport } = useChoice(() => transports.value)
const { summaries, id, run, error } = useShownRun('compare')

const seed = ref(0)
const draws = ref(compareRequestSchema.shape.draws.parse(undefined))
const band = ref('')
const needs = computed(() => (!prompts.value ? 'prompts' : !transport.value ? 'transports' : null))

function compare() {
  const [first, last = first] = band.value.match(/\d+/g)?.map(Number) ?? []
  return runs.queue({
    kind: 'compare',
    prompts: prompts.value!,
    transports: [transportId.value!],
    layers: first === undefined ? null : [first, last!],
    draws: draws.value,
    seed: seed.value,
  })
}
</script>

<template>
  <ViewFrame title="Compare" question="Does the fitted lens show anything that the free logit lens does not?">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls>
      <form id="comparison" class="toolbar" @submit.prevent="compare">
        <ItemPicker v-model="prompts" label="Prompts with probes" :items="probedSets" />
        <ItemPicker v-model="transportId" label="Transport" :items="transports" />
        <label class="field" title="A range such as 3-8. Left empty, it is every layer that all lanes have.">
          <span>Layers</span>
          <input v-model.trim="band" size="6" pattern="\d+([\-–]\d+)?" placeholder="all" />
        </label>
        <NumberField v-model="draws" label="Draws" :min="1" :max="1000" hint="Random-J maps drawn from the transport" />
        <NumberField v-model="seed" label="Seed" />
        <BosSwitch />
        <button class="primary" :disabled="needs !== null">Compare lanes</button>
      </form>
    </template>

    <ErrorNote v-if="error" :message="error" />
    <template v-else-if="run">
      <RunFindings :run />
      <div class="figures">
        <CompareFigures :result="run.result" />
        <PromptRanks :key="run.id" class="ranks" :run />
      </div>
    </template>
    <NoRunYet
      v-else-if="!summaries.length"
      title="No comparison yet"
      text="Every lane goes through one protocol, on prompts with probes and their controls. It needs such a prompt set and a transport."
      :needs
    >
      <button form="comparison">Run the comparison</button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.figures {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 16px 28px;
}

.figures > :nth-child(3),
.ranks {
  grid-column: 1 / -1;
}
</style>
