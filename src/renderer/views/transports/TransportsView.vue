<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import NoRunYet from '../../components/NoRunYet.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import RunFindings from '../../results/RunFindings.vue'
import ConvergenceFigure from '../../results/transports/ConvergenceFigure.vue'
import { useAnswer } from '../../stores/answer'
import { useChoice } from '../../stores/choice'
import { onRunOpened, useRuns, useRunsOf } from '../../stores/runs'
import { useSession } from '../../stores/session'
import FitForm from './FitForm.vue'
import LiveFit from './LiveFit.vue'
import TransportExchange from './TransportExchange.vue'
import TransportMeasures from './TransportMeasures.vue'
import TransportSimilarity from './TransportSimilarity.vue'
import TransportTable from './TransportTable.vue'

const session = useSession()
const runs = useRuns()
const form = useTemplateRef('form')
const transports = computed(() => session.project?.transports ?? [])
const { id, item: transport } = useChoice(() => transports.value)
const others = computed(() => transports.value.filter((other) => other.id !== id.value))
onRunOpened('fit', (run) => (id.value = run.result.transport.hash))

const fits = useRunsOf('fit')
const { answer: fit } = useAnswer(
  () => `${id.value} ${fits.value.length}`,
  () => runs.find<'fit'>(fits.value, ({ result }) => result.transport.hash === id.value),
)
</script>

<template>
  <ViewFrame title="Transports" question="Linear maps that carry a layer’s state to the last layer, before it is read.">
    <template #controls><FitForm ref="form" :chosen="transport" /></template>

    <TransportExchange :chosen="transport" @opened="id = $event" />
    <LiveFit />
    <template v-if="transport">
      <TransportTable v-model="id" :transports />
      <RunFindings v-if="fit" :run="fit" />
      <div :key="transport.id" class="stack">
        <ConvergenceFigure :fit="transport.fit" />
        <TransportMeasures :transport />
        <TransportSimilarity v-if="others.length" :transport :others />
      </div>
    </template>
    <NoRunYet
      v-else
      title="No transports yet"
      text="A transport adds its own lane and a Random-J lane to Lenses. A few sequences give a preliminary look. A cancelled fit resumes when you start it again."
    >
      <button @click="form?.start()">Fit one now</button>
    </NoRunYet>
  </ViewFrame>
</template>
