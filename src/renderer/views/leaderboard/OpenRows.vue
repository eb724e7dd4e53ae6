<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { call } from '../../bridge'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import PageTurner from '../../components/PageTurner.vue'
import CircuitDiagram from '../../results/circuits/CircuitDiagram.vue'
import DifferenceNote from '../../results/circuits/DifferenceNote.vue'
import TemplateTable from '../../results/circuits/TemplateTable.vue'
import { useAnswer } from '../../stores/answer'
import { decimal } from '../../text/numbers'
import type { Board } from './board'

const { run, names } = defineProps<{ run: Board; /** One or two of its rows. */ names: string[] }>()
const circuits = computed(() => names.map((name) => run.result.circuits.find((circuit) => circuit.name === name)!))
const key = computed(() => JSON.stringify([run.id, names]))
const { answer: difference, error } = useAnswer(key, () =>
  names.length === 2 ? call('compareCircuits', { run: run.id, names: [names[0]!, names[1]!] }) : null,
)

const pageSize = 10
const start = ref(0)
watch(key, () => (start.value = 0))
const prompts = computed(() =>
  run.result.prompts
    .map((prompt, index) => ({ ...prompt, own: circuits.value.map(({ byPrompt }) => byPrompt[index]!) }))
    .sort((a, b) => Math.abs(b.own[0]! - b.fullLogitDiff) - Math.abs(a.own[0]! - a.fullLogitDiff)),
)
const drawn = computed(() =>
  circuits.value.map((circuit) => run.request.circuits.find(({ name }) => name === circuit.name) ?? circuit),
)
</script>

<template>
  <section class="stack" aria-label="Open rows">
    <ErrorNote v-if="error" :message="error" />
    <DifferenceNote v-else-if="difference" :difference />
    <p v-else class="muted">Open a second row to see how the two differ.</p>
    <div class="tables">
      <TemplateTable :templates="run.result.templates" :circuits />
      <CaptionedFigure
        title="Logit difference by prompt"
        :caption="`The prompts that ${names[0]} misses most come first.`"
      >
        <table aria-label="By prompt">
          <thead>
            <tr>
              <th class="number">Row</th>
              <th>Prompt</th>
              <th v-for="name in ['Full', ...names]" :key="name" class="number">{{ name }}</th>
            </tr>
          </thead>
          <tbody>
            <tr
              v-for="{ row, text, template, fullLogitDiff, own } in prompts.slice(start, start + pageSize)"
              :key="row"
            >
              <td class="number muted">{{ row }}</td>
              <td class="text clipped" :title="`${template} ${text}`">{{ text }}</td>
              <td v-for="(value, column) in [fullLogitDiff, ...own]" :key="column" class="number">
                {{ decimal(value) }}
              </td>
            </tr>
          </tbody>
        </table>
        <PageTurner v-model="start" :total="prompts.length" :size="pageSize" />
      </CaptionedFigure>
    </div>
    <CircuitDiagram v-for="circuit in drawn" :key="circuit.name" :circuit />
  </section>
</template>

<style scoped>
.tables {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  gap: 24px;
}

.text {
  width: 100%;
  max-width: 0;
}

th {
  white-space: nowrap;
}
</style>
