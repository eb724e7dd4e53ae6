<script setup lang="ts">
import type { Interval } from '@shared/results'
import { usePalette } from '../../components/scheme'
import type { Bar } from './recovery-columns'

/** Without a circuit it draws the axis. */
const { range, circuit = undefined } = defineProps<{ range: Interval; circuit?: Bar }>()
const palette = usePalette()
const share = (value: number) => (100 * (value - range[0])) / (range[1] - range[0])
const at = (value: number) => `${share(value)}%`
</script>

<template>
  <svg aria-hidden="true" :height="circuit ? 22 : 14">
    <template v-if="circuit">
      <rect
        v-if="circuit.recovery !== null"
        :x="at(Math.min(0, circuit.recovery))"
        :width="`${Math.abs(share(circuit.recovery) - share(0))}%`"
        y="5"
        height="12"
        :fill="(circuit.role ?? 'listed') === 'listed' ? palette.diverging[3] : palette.line"
      />
      <line :x1="at(0)" :x2="at(0)" y1="-6" y2="28" :stroke="palette.muted" />
      <line
        v-if="range[1] >= 1"
        :x1="at(1)"
        :x2="at(1)"
        y1="-6"
        y2="28"
        :stroke="palette.muted"
        stroke-dasharray="2 2"
      />
      <g v-if="circuit.interval" :stroke="palette.ink" stroke-width="1.25">
        <line :x1="at(circuit.interval[0])" :x2="at(circuit.interval[1])" y1="11" y2="11" />
        <line v-for="(end, side) in circuit.interval" :key="side" :x1="at(end)" :x2="at(end)" y1="7" y2="15" />
      </g>
    </template>
    <template v-else>
      <text v-for="tick in range[1] >= 1 ? [0, 1] : [0]" :key="tick" :x="at(tick)" y="11" :fill="palette.muted">
        {{ tick }}
      </text>
    </template>
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  overflow: visible;
  text-anchor: middle;
}
</style>
