<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { ablations, type Ablation } from '@shared/circuits'
import type { StoredCircuit } from '@shared/window/circuits'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import RunPicker from '../../components/RunPicker.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import RecoveryFigures from '../../results/circuits/RecoveryFigures.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useChoice } from '../../stores/choice'
import { useMaterials } from '../../stores/materials'
import { useSession } from '../../stores/session'
import { ablationTitles } from '../../results/circuits/names'
import { counted } from '../../text/numbers'
import { useBoard } from './board'

const replacements: Record<Ablation, string> = {
  resample: 'Everything outside a circuit takes its value from the row’s corrupt run.',
  mean: 'Everything outside a circuit takes its mean over the corrupt prompts of the same template.',
  zero: 'Everything outside a circuit is set to zero.',
}

const session = useSession()
const { pairedSets } = useMaterials()
const { id: prompts } = useChoice(() => pairedSets.value)
const { summaries, id, ablation, run, error } = useBoard()
const seed = ref(0)

const circuits = computed(() => session.project?.circuits ?? [])
const ticks = reactive(new Map<string, boolean>())
/** A circuit that was found in another model is left out until the user ticks it. */
const isTicked = ({ id, model }: StoredCircuit) => ticks.get(id) ?? (!model || model === session.model?.source)
const ticked = computed(() => circuits.value.filter(isTicked).map(({ id }) => id))
const describe = ({ nodes, model, source }: StoredCircuit) =>
  [counted(nodes.length, 'node'), model && `found in ${model}`, source].filter(Boolean).join('; ')

const add = () =>
  session.attempt(async () => {
    const added = await call('addCircuit')
    if (added) ticks.set(added, true)
  })

const rank = () =>
  session.attempt(async () => {
    const order = { kind: 'recover', prompts: prompts.value!, circuits: ticked.value, seed: seed.value } as const
    for (const name of new Set([ablation.value, ...ablations])) await call('queue', { ...order, ablation: name })
  })
</script>

<template>
  <ViewFrame title="Leaderboard" question="Does a circuit recover the model’s preference for the right answer?">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls>
      <form id="ranking" class="toolbar" @submit.prevent="rank">
        <ItemPicker v-model="prompts" label="Paired prompts" :items="pairedSets" />
        <div class="field" role="group" aria-label="Circuits">
          <span>Circuits</span>
          <div class="toolbar">
            <label v-for="circuit in circuits" :key="circuit.id" class="check" :title="describe(circuit)">
              <input type="checkbox" :checked="isTicked(circuit)" @change="ticks.set(circuit.id, !isTicked(circuit))" />
              {{ circuit.name }}
            </label>
            <button type="button" @click="add">Add circuit file…</button>
          </div>
        </div>
        <NumberField v-model="seed" label="Seed" />
        <BosSwitch />
        <button class="primary" :disabled="!prompts || !ticked.length" title="Under all three ablations">
          Rank circuits
        </button>
      </form>
    </template>

    <div v-if="summaries.length" class="toolbar">
      <SegmentedChoice v-model="ablation" label="Ablation" :choices="ablationTitles" />
      <p class="check muted">{{ replacements[ablation] }}</p>
    </div>
    <ErrorNote v-if="error" :message="error" />
    <template v-else-if="run">
      <RecoveryFigures :result="run.result" />
      <RunFindings :run />
    </template>
    <NoRunYet
      v-else
      :title="summaries.length ? `Not ranked under ${ablation} ablation` : 'No circuits ranked yet'"
      text="The ticked circuits are ranked under each of the three ablations, beside the empty circuit and random ones of the same size. It needs paired prompts with answers."
      :needs="prompts ? null : 'prompts'"
    >
      <button v-if="ticked.length" form="ranking">Rank {{ counted(ticked.length, 'circuit') }}</button>
      <button v-else @click="add">Add a circuit for this model…</button>
    </NoRunYet>
  </ViewFrame>
</template>
