<script setup lang="ts">
import ErrorNote from '../../components/ErrorNote.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import RunPicker from '../../components/RunPicker.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import '../../results/lenses/figure-grid.css'
import InterventionFigures from '../../results/lenses/intervention/InterventionFigures.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useShownRun } from '../../stores/runs'
import EditForm from './EditForm.vue'
import RowOutputs from './RowOutputs.vue'

const { summaries, id, run, error } = useShownRun('intervene')
</script>

<template>
  <ViewFrame title="Intervene" question="Does a lens’s direction for a token move the output?">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls><EditForm /></template>

    <ErrorNote v-if="error" :message="error" />
    <template v-else-if="run">
      <RunFindings :run />
      <div class="figure-grid">
        <InterventionFigures :result="run.result" />
        <RowOutputs v-if="run.result.rows.length > 1" :key="run.id" class="wide" :result="run.result" />
      </div>
    </template>
    <NoRunYet
      v-else-if="!summaries.length"
      title="No intervention yet"
      text="A readout cannot show cause. Give a prompt and a token: its direction in each lane is added, removed or swapped, beside random directions of the same norm."
    >
      <button form="intervention">Run the intervention</button>
    </NoRunYet>
  </ViewFrame>
</template>
