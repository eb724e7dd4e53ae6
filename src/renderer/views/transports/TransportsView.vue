<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { fitOrderSchema } from '@shared/window/lenses'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import HalvesFigure from '../../results/lenses/HalvesFigure.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useAnswer } from '../../stores/answer'
import { useChoice } from '../../stores/choice'
import { onRunOpened, useRuns, useRunsOf } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'
import TransportTable from './TransportTable.vue'

const session = useSession()
const runs = useRuns()
const transports = computed(() => session.project?.transports ?? [])
const { id, item: transport } = useChoice(() => transports.value)
onRunOpened('fit', (run) => (id.value = run.result.transport.hash))

const fits = useRunsOf('fit')
const { answer: fit } = useAnswer(
  () => `${id.value} ${fits.value.length}`,
  () => runs.find<'fit'>(fits.value, ({ result }) => result.transport.hash === id.value),
)

const order = reactive(fitOrderSchema.parse({ kind: 'fit' }))
const corpora = { builtIn: 'Built-in prose', file: 'A file' }
const corpus = ref<keyof typeof corpora>('builtIn')
const start = () => session.attempt(() => call(corpus.value === 'file' ? 'queueFitOnFile' : 'queue', order))
const open = () => session.attempt(async () => (id.value = (await call('addTransport')) ?? id.value))
</script>

<template>
  <ViewFrame title="Transports" question="Linear maps that carry a layer’s state to the last layer, before it is read.">
    <template #controls>
      <form class="toolbar" @submit.prevent="start">
        <SegmentedChoice v-model="corpus" label="Corpus" :choices="corpora" />
        <NumberField
          v-model="order.sequences"
          label="Sequences"
          :min="1"
          hint="How many of the corpus’s first sequences"
        />
        <NumberField v-model="order.tokens" label="Tokens" :min="2" hint="Each sequence is cut to this, BOS included" />
        <NumberField v-model="order.skipFirst" label="Skip first" :min="0" hint="Early positions are attention sinks" />
        <BosSwitch />
        <button class="primary">Fit Jacobian{{ corpus === 'file' ? '…' : '' }}</button>
        <span class="grow" />
        <button type="button" @click="open">Open transport file…</button>
      </form>
    </template>

    <template v-if="transport">
      <TransportTable v-model="id" :transports />
      <RunFindings v-if="fit" :run="fit" />
      <HalvesFigure :transport />
    </template>
    <NoRunYet
      v-else
      title="No transports yet"
      text="A Jacobian transport adds the Jacobian and Random-J lanes to Lenses. A few sequences give a preliminary look. A cancelled fit resumes when you start it again."
    >
      <button @click="start">Fit on {{ counted(order.sequences || 0, 'sequence') }}</button>
    </NoRunYet>
  </ViewFrame>
</template>
