<script setup lang="ts">
import { computed } from 'vue'
import type { Spread } from '@shared/results'
import { usePalette } from '../../components/scheme'
import { decimal } from '../../text/numbers'

const { spread } = defineProps<{ spread: Spread }>()
const palette = usePalette()
const width = 240
const marks = computed(() => {
  const [low, high] = [Math.min(0, spread.quantiles[0]), Math.max(0, spread.quantiles[4])]
  const at = (value: number) => 2 + ((width - 4) * (value - low)) / (high - low || 1)
  const [least, lower, median, upper, most] = spread.quantiles.map(at) as Spread['quantiles']
  return { least, lower, median, upper, most, zero: at(0) }
})
</script>

<template>
  <span
    class="row"
    role="img"
    :aria-label="`Single prompts: least, quartiles and most are ${spread.quantiles.map((value) => decimal(value)).join(', ')}`"
  >
    <span class="number">{{ decimal(spread.quantiles[0]) }}</span>
    <svg :width height="20" :stroke="palette.ink">
      <line :x1="marks.zero" :x2="marks.zero" y2="20" :stroke="palette.muted" stroke-dasharray="2 2" />
      <line :x1="marks.least" :x2="marks.most" y1="10" y2="10" />
      <rect :x="marks.lower" :width="marks.upper - marks.lower" y="4" height="12" :fill="palette.diverging[3]" />
      <line :x1="marks.median" :x2="marks.median" y1="4" y2="16" stroke-width="2" />
    </svg>
    <span class="number">{{ decimal(spread.quantiles[4]) }}</span>
  </span>
</template>
