<script setup lang="ts">
import { computed, ref } from 'vue'
import type { ScoredCircuit } from '@shared/results'
import { decimal, interval } from '../../text/numbers'
import RecoveryBar from './RecoveryBar.vue'
import { rangeOf, type Column } from './recovery-columns'
import SortHeading, { type Sorting } from './SortHeading.vue'

const { circuits } = defineProps<{
  /** In rank order. */
  circuits: ScoredCircuit[]
  columns: Column[]
  /** Whether R, its bar and its reading are shown. */
  headline?: boolean
}>()
/** The names of at most two open rows. Without it, rows do not open. */
const open = defineModel<string[]>()

const range = computed(() => rangeOf(circuits))
const sorting = ref<Sorting>({ by: 'rank', descending: false })
const rows = computed(() => {
  const { by, descending } = sorting.value
  const ranked = circuits.map((circuit, index) => ({ ...circuit, rank: index + 1, low: circuit.interval?.[0] ?? null }))
  const keyOf = (row: (typeof ranked)[number]) => row[by as keyof typeof row] as number | string | null
  return ranked.sort((first, second) => {
    const [a, b] = [keyOf(first), keyOf(second)]
    // A missing figure goes last, either way round.
    if (a === null || b === null) return Number(a === null) - Number(b === null)
    return (
      (typeof a === 'string' ? a.localeCompare(String(b), 'en', { numeric: true }) : a - Number(b)) *
      (descending ? -1 : 1)
    )
  })
})

function toggle(name: string) {
  const others = open.value!.filter((each) => each !== name)
  open.value = others.length < open.value!.length ? others : [...others.slice(0, 1), name]
}
</script>

<template>
  <table aria-label="Leaderboard">
    <thead>
      <tr>
        <SortHeading v-model="sorting" by="rank" class="number">#</SortHeading>
        <SortHeading v-model="sorting" by="name">Circuit</SortHeading>
        <template v-if="headline">
          <SortHeading
            v-model="sorting"
            by="recovery"
            class="number"
            hint="The circuit’s logit difference over the full model’s"
            >R</SortHeading
          >
          <SortHeading v-model="sorting" by="low">95% interval</SortHeading>
          <th class="bar" aria-label="R as a bar"><RecoveryBar :range /></th>
        </template>
        <SortHeading
          v-for="{ title, meaning, figure } in columns"
          :key="title"
          v-model="sorting"
          :by="figure"
          class="number"
          :hint="meaning"
          >{{ title }}</SortHeading
        >
        <SortHeading v-if="headline" v-model="sorting" by="reading" class="reading">Reading</SortHeading>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="circuit in rows"
        :key="circuit.name"
        :class="{ muted: circuit.role !== 'listed', current: open?.includes(circuit.name) }"
      >
        <td class="number muted">{{ circuit.rank }}</td>
        <th scope="row" :class="circuit.role">
          <button v-if="open" class="link" :aria-pressed="open.includes(circuit.name)" @click="toggle(circuit.name)">
            {{ circuit.name }}
          </button>
          <template v-else>{{ circuit.name }}</template>
          <small v-if="circuit.matches">like {{ circuit.matches }}</small>
          <small v-if="circuit.inSample" class="caution">in-sample</small>
        </th>
        <template v-if="headline">
          <td class="number" :class="circuit.role">{{ decimal(circuit.recovery) }}</td>
          <td class="interval muted">{{ interval(circuit.interval) }}</td>
          <td class="bar"><RecoveryBar :range :circuit /></td>
        </template>
        <td v-for="{ title, text, figure } in columns" :key="title" class="number">
          {{ text?.(circuit) ?? decimal(circuit[figure]) }}
        </td>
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

tbody button {
  white-space: normal;
}

small.caution {
  color: var(--caution);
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
