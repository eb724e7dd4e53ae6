<script setup lang="ts">
import { computed } from 'vue'
import type { Interval, RecoverResult } from '@shared/results'
import { decimal, interval } from '../../text/numbers'
import RecoveryBar from './RecoveryBar.vue'
import type { Column } from './recovery-columns'

const { result } = defineProps<{
  result: RecoverResult
  columns: Column[]
  /** Whether R, its bar and its reading are shown. */
  headline?: boolean
}>()

const range = computed((): Interval => {
  const values = result.circuits.flatMap(({ recovery, interval }) => [recovery ?? 0, ...(interval ?? [])])
  return [Math.min(0, ...values), Math.max(1.05, ...values)]
})
</script>

<template>
  <table aria-label="Leaderboard">
    <thead>
      <tr>
        <th class="number">#</th>
        <th>Circuit</th>
        <template v-if="headline">
          <th class="number" title="The circuit’s logit difference over the full model’s">R</th>
          <th>95% interval</th>
          <th class="bar" aria-label="R as a bar"><RecoveryBar :range /></th>
        </template>
        <th v-for="{ title, meaning } in columns" :key="title" class="number" :title="meaning">{{ title }}</th>
        <th v-if="headline" class="reading">Reading</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(circuit, index) in result.circuits" :key="circuit.name" :class="{ muted: circuit.role !== 'listed' }">
        <td class="number muted">{{ index + 1 }}</td>
        <th scope="row" :class="circuit.role" :title="circuit.nodes.join(' ')">
          {{ circuit.name }}
          <small v-if="circuit.matches">like {{ circuit.matches }}</small>
        </th>
        <template v-if="headline">
          <td class="number" :class="circuit.role">{{ decimal(circuit.recovery) }}</td>
          <td class="interval muted">{{ interval(circuit.interval) }}</td>
          <td class="bar"><RecoveryBar :range :circuit /></td>
        </template>
        <td v-for="column in columns" :key="column.title" class="number">{{ column.text(circuit) }}</td>
        <td v-if="headline" class="reading">
          <span v-if="circuit.unstable" class="badge caution" title="The full margin’s interval spans zero"
            >unstable</span
          >
          <template v-else>{{ circuit.reading ?? '–' }}</template>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
th,
td {
  padding-inline: 5px;
}

tbody th {
  min-width: 84px;
  font-weight: 400;
  line-height: 1.2;
  overflow-wrap: anywhere;
}

tbody .listed {
  font-weight: 600;
}

small {
  display: block;
  font-size: 10px;
}

.interval {
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

.bar {
  width: 18%;
  padding-inline: 10px;
}

.reading {
  padding-left: 14px;
  white-space: nowrap;
}
</style>
