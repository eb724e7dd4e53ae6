<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { ablations, parseNode, type Ablation } from '@shared/circuits'
import type { StoredCircuit } from '@shared/window/circuits'
import type { PromptSetSummary } from '@shared/window/prompts'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import RunPicker from '../../components/RunPicker.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { ablationTitles } from '../../results/circuits/names'
import RecoveryTables from '../../results/circuits/RecoveryTables.vue'
import TradeOffFigures from '../../results/circuits/TradeOffFigures.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'
import { useCircuitImport } from '../circuits/circuit-files'
import SignQuestion from '../circuits/SignQuestion.vue'
import { usePairedSet } from '../prompts/set-choice'
import { useBoard } from './board'
import CircuitTicks from './CircuitTicks.vue'
import OpenRows from './OpenRows.vue'
import OrderTable from './OrderTable.vue'
import TaskTable from './TaskTable.vue'

const replacements: Record<Ablation, string> = {
  resample: 'Everything outside a circuit takes its value from the row’s corrupt run.',
  mean: 'Everything outside a circuit takes its mean over the corrupt prompts of the same template.',
  zero: 'Everything outside a circuit is set to zero.',
}

const session = useSession()
const { sets, prompts, set } = usePairedSet()
const { summaries, id, ablation, run, study, tasks, error } = useBoard()
const layout = ref<'one' | 'all'>('one')
const seed = ref(0)

const circuits = computed(() => session.project?.circuits ?? [])
const ticks = reactive(new Map<string, boolean>())
const { unsigned, open, answer } = useCircuitImport((added) => ticks.set(added, true))
const fits = ({ nodes }: StoredCircuit, { labels }: PromptSetSummary) =>
  nodes.map(parseNode).every(({ label }) => label === null || labels.includes(label))
/** A circuit of another model, or with labels that these sets lack, is left out until the user ticks it. */
const tickedFor = (among: PromptSetSummary[]) =>
  circuits.value.filter(
    (circuit) =>
      ticks.get(circuit.id) ??
      ((!circuit.model || circuit.model === session.model?.source.split('@')[0]) &&
        among.some((each) => fits(circuit, each))),
  )
const targets = computed(() => (layout.value === 'all' ? sets.value : set.value ? [set.value] : []))
const ticked = computed(() => tickedFor(targets.value))

/** One task under every ablation, or every task under the one on show. */
const rank = () =>
  session.attempt(async () => {
    const order = {
      kind: 'recover',
      circuits: ticked.value.map(({ id }) => id),
      seed: seed.value,
      leaveOutUnfit: true,
    } as const
    const wanted = new Set([ablation.value, ...(layout.value === 'all' ? [] : ablations)])
    const boards = targets.value.flatMap((target) => [...wanted].map((name) => ({ target, name })))
    const possible = boards.filter(({ target, name }) =>
      ticked.value.some((circuit) => fits(circuit, target) && (!circuit.edges || name === 'resample')),
    )
    // Where none is possible, the first one's refusal says why.
    for (const { target, name } of possible.length > 0 ? possible : boards.slice(0, 1)) {
      await call('queue', { ...order, prompts: target.id, ablation: name })
    }
  })

const picked = ref<string[]>([])
const openRows = computed<string[], string[] | undefined>({
  get: () => picked.value.filter((name) => run.value?.result.circuits.some((circuit) => circuit.name === name)),
  set: (names = []) => (picked.value = names),
})
</script>

<template>
  <ViewFrame title="Leaderboard" question="Does a circuit recover the model’s preference for the right answer?">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls>
      <form id="ranking" class="toolbar" @submit.prevent="rank">
        <SegmentedChoice v-model="layout" label="Show" :choices="{ one: 'One task', all: 'Circuits × tasks' }" />
        <ItemPicker v-if="layout === 'one'" v-model="prompts" label="Paired prompts" :items="sets" />
        <SegmentedChoice v-model="ablation" label="Ablation" :choices="ablationTitles" />
        <NumberField v-model="seed" label="Seed" />
        <BosSwitch />
        <span class="grow" />
        <button type="button" @click="open">Add circuit file…</button>
        <button
          class="primary"
          :disabled="!prompts || !ticked.length"
          :title="layout === 'one' ? 'Under all three ablations' : 'Under this ablation'"
        >
          {{ layout === 'one' ? 'Rank circuits' : `Rank on ${counted(sets.length, 'set')}` }}
        </button>
      </form>
      <CircuitTicks
        :circuits
        :ticked="ticked.map((circuit) => circuit.id)"
        @tick="(circuit, on) => ticks.set(circuit, on)"
      />
    </template>

    <SignQuestion v-if="unsigned" :circuit="unsigned.circuit" @answer="answer" />
    <ErrorNote v-if="error" :message="error" />
    <TaskTable v-else-if="layout === 'all' && tasks.length" :tasks @open="((id = $event), (layout = 'one'))" />
    <template v-else-if="run">
      <RunFindings :run />
      <RecoveryTables
        v-model="openRows"
        :title="`Circuits under ${run.result.ablation} ablation, ranked by gap`"
        :circuits="run.result.circuits"
        :full-logit-diff="run.result.fullLogitDiff"
      />
      <OpenRows v-if="openRows.length" :run :names="openRows" />
      <div class="columns">
        <TradeOffFigures :circuits="run.result.circuits" />
        <OrderTable v-if="study.length > 1" :shown="run" :study />
      </div>
    </template>
    <NoRunYet
      v-else
      :title="summaries.length ? `Not ranked under ${ablation} ablation` : 'No circuits ranked yet'"
      :text="`The ticked circuits are ranked beside the empty circuit and random ones of the same size. ${replacements[ablation]}`"
      :needs="prompts ? null : 'prompts'"
    >
      <button v-if="ticked.length" form="ranking">Rank {{ counted(ticked.length, 'circuit') }}</button>
      <button v-else @click="session.go('discovery')">Discover a circuit for this model</button>
    </NoRunYet>
  </ViewFrame>
</template>
