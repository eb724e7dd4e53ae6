<script setup lang="ts" generic="Part extends { name: string; value: number; ends: Interval | null }">
import { computed } from 'vue'
import type { Interval } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { decimal, interval } from '../../text/numbers'

const {
  parts,
  selected = undefined,
  onPick = undefined,
} = defineProps<{
  parts: Part[]
  figure: string
  caption: string
  selected?: string
  /** Makes each name a button. */
  onPick?: (part: Part) => void
}>()
const largest = computed(() => parts.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, 12))
</script>

<template>
  <CaptionedFigure title="Largest effects" :caption class="largest">
    <table aria-label="Largest effects">
      <thead>
        <tr>
          <th>Site</th>
          <th class="number">{{ figure }}</th>
          <th class="number">95% interval</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="part in largest" :key="part.name" :class="{ current: part.name === selected }">
          <td>
            <button v-if="onPick" class="link" @click="onPick(part)">
              <code>{{ part.name }}</code>
            </button>
            <code v-else>{{ part.name }}</code>
          </td>
          <td class="number">{{ decimal(part.value, 3) }}</td>
          <td class="number muted">{{ interval(part.ends, 3) }}</td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
</template>
