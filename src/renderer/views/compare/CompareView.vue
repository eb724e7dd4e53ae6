<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import ErrorNote from '../../components/ErrorNote.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import RunPicker from '../../components/RunPicker.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import CompareFigures from '../../results/lenses/CompareFigures.vue'
import '../../results/lenses/figure-grid.css'
import RunFindings from '../../results/RunFindings.vue'
import { useMaterials } from '../../stores/materials'
import { useShownRun } from '../../stores/runs'
import { useSession } from '../../stores/session'
import PromptRanks from './PromptRanks.vue'
import ProtocolForm from './ProtocolForm.vue'
import RunAgain from './RunAgain.vue'
import SavedProtocols from './SavedProtocols.vue'

const session = useSession()
const { probedSets, transports } = useMaterials()
const { summaries, id, run, error } = useShownRun('compare')
const form = useTemplateRef('form')
const protocols = computed(() => session.project?.protocols ?? [])
const needs = computed(() => (!probedSets.value.length ? 'prompts' : !transports.value.length ? 'transports' : null))
</script>

<template>
  <ViewFrame title="Compare" question="Does the fitted lens show anything that the free logit lens does not?">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls><ProtocolForm ref="form" /></template>

    <SavedProtocols v-if="protocols.length" :protocols @edit="form!.edit($event)" />
    <ErrorNote v-if="error" :message="error" />
    <template v-else-if="run">
      <RunFindings :run />
      <div class="figure-grid">
        <CompareFigures :result="run.result" />
        <RunAgain class="wide" :run />
        <PromptRanks :key="run.id" class="wide" :run />
      </div>
    </template>
    <NoRunYet
      v-else-if="!summaries.length"
      title="No comparison yet"
      text="Every lane goes through one protocol, on prompts with probes and their controls. Save it before you look at those prompts, and it is prespecified."
      :needs
    >
      <button form="comparison">Run the comparison</button>
    </NoRunYet>
  </ViewFrame>
</template>
