<script setup lang="ts">
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { ablationTitles } from '../../results/circuits/names'
import { decimal } from '../../text/numbers'
import type { Board } from './board'

defineProps<{ shown: Board; study: Board[] }>()

function standing({ result }: Board, name: string) {
  const index = result.circuits.findIndex((circuit) => circuit.name === name)
  return index < 0 ? 'left out' : `#${index + 1}, R ${decimal(result.circuits[index]!.recovery)}`
}
</script>

<template>
  <CaptionedFigure
    title="Rank under each ablation"
    caption="Each ablation is ranked by itself, with its own empty and random circuits."
  >
    <table aria-label="Rank under each ablation">
      <thead>
        <tr>
          <th>Circuit</th>
          <th v-for="{ id, result } in study" :key="id" class="number">{{ ablationTitles[result.ablation] }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ name } in shown.result.circuits.filter(({ role }) => role === 'listed')" :key="name">
          <td>{{ name }}</td>
          <td v-for="run in study" :key="run.id" class="number" :class="{ muted: run.id !== shown.id }">
            {{ standing(run, name) }}
          </td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
</template>
