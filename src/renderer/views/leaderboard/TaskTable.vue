<script setup lang="ts">
import { computed } from 'vue'
import type { ScoredCircuit } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { counted, decimal, interval } from '../../text/numbers'
import type { Board } from './board'

const { tasks } = defineProps<{ /** Each task's runs, newest first. */ tasks: Board[][] }>()
defineEmits<{ open: [run: number] }>()

/** A name may have stood for several circuits, so rows go by their members too. */
const identity = ({ name, nodes, edges, keepMlps }: ScoredCircuit) => JSON.stringify([name, nodes, edges, keepMlps])
const listedIn = (run: Board) =>
  run.result.circuits.filter(({ role }) => role === 'listed').map((circuit) => ({ run: run.id, circuit }))
const rows = computed(() => {
  const scored = tasks.map((runs) => runs.flatMap(listedIn))
  return [...Map.groupBy(scored.flat(), ({ circuit }) => identity(circuit))].map(([key, [first]]) => ({
    key,
    name: first!.circuit.name,
    cells: scored.map((own) => own.find(({ circuit }) => identity(circuit) === key)),
  }))
})
</script>

<template>
  <CaptionedFigure
    title="Circuits × tasks"
    caption="R with its 95% interval, and the gap, from each circuit’s newest run on that task with this model, BOS and ablation. Tasks are not ranked against each other. A dash is a circuit that was not scored there, or whose labels the task lacks."
  >
    <table aria-label="Circuits by task">
      <thead>
        <tr>
          <th>Circuit</th>
          <th v-for="[run] in tasks" :key="run!.id" class="number">
            {{ run!.request.prompts.name }}
            <div class="caption">
              {{ counted(run!.result.promptCount, 'prompt') }}, margin {{ decimal(run!.result.fullLogitDiff) }}
            </div>
            <span v-if="!run!.result.task.solved" class="badge caution">not solved</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ key, name, cells } in rows" :key="key">
          <th scope="row">{{ name }}</th>
          <td v-for="(cell, task) in cells" :key="task" class="number">
            <template v-if="cell">
              <button class="link" @click="$emit('open', cell.run)">
                <strong>{{ decimal(cell.circuit.recovery) }}</strong>
              </button>
              {{ ' ' }}<span class="muted">{{ interval(cell.circuit.interval) }}</span>
              <div class="caption">
                gap {{ decimal(cell.circuit.gap, 3) }}{{ cell.circuit.unstable ? ', unstable' : ''
                }}{{ cell.circuit.inSample ? ', in-sample' : '' }}
              </div>
            </template>
            <template v-else>–</template>
          </td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
</template>
