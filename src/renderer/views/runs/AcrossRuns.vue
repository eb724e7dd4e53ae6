<script setup lang="ts">
import { computed } from 'vue'
import type { Estimate } from '@shared/results'
import type { Run } from '@shared/runs'
import { estimatesChart } from '../../charts/estimates'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import FlagList from '../../components/FlagList.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import { usePalette } from '../../components/scheme'
import { useChoice } from '../../stores/choice'
import { shortName } from '../../text/names'
import { estimate } from '../../text/numbers'
import { factsOf } from './run-facts'

const { runs } = defineProps<{ runs: Run[] }>()
const palette = usePalette()

function headlinesOf(run: Run): [name: string, figure: Estimate][] {
  if (run.kind === 'compare')
    return run.result.lanes.flatMap((lane) =>
      'contrast' in lane ? [[`Contrast of ${lane.name} (bits)`, lane.contrast]] : [],
    )
  if (run.kind !== 'recover') return []
  return run.result.circuits.flatMap(({ name, role, recovery: value, interval }) =>
    role === 'listed' && value !== null
      ? [[`R of ${name}`, { value, low: interval?.[0] ?? null, high: interval?.[1] ?? null }]]
      : [],
  )
}

/** In the order of the models' names, which is that of training for `step512`, `step1000`, … */
const byFigure = computed(() => {
  const sorted = runs.toSorted((a, b) => a.model.localeCompare(b.model, 'en', { numeric: true }))
  const points = sorted.flatMap((run) => headlinesOf(run).map(([name, figure]) => ({ name, figure, run })))
  return [...Map.groupBy(points, ({ name }) => name)]
    .filter(([, own]) => own.length > 1)
    .map(([name, points]) => ({ id: name, name, points }))
})
const { id, item } = useChoice(() => byFigure.value)

const chart = computed(() => {
  const { name, points } = item.value!
  const rows = points.map(({ run, figure }) => ({
    name: `${shortName(run.model)}, run ${run.id}`,
    estimate: figure,
    colour: palette.value.accent,
    text: estimate(figure),
  }))
  const drawn = estimatesChart({ label: `${name} across runs`, axisName: name, rows }, palette.value)
  const left = 20 + 6.5 * Math.max(...rows.map((row) => row.name.length))
  return { ...drawn, option: { ...drawn.option, grid: { ...drawn.option.grid, left } } }
})

/** A transport belongs to its model, so it differs as a matter of course. */
const expected = ['Model', 'Fingerprint', 'Transports', 'Device', 'Version']
const flags = computed(() => {
  const facts = item.value!.points.map(({ run }) => factsOf(run))
  const differing = [...facts[0]!.keys()].filter(
    (name) => !expected.includes(name) && new Set(facts.map((own) => own.get(name)?.content)).size > 1,
  )
  return differing.length > 0
    ? [{ code: 'unlike', message: `These runs also differ in: ${differing.join(', ')}.` }]
    : []
})
</script>

<template>
  <CaptionedFigure
    v-if="item"
    title="One figure across runs"
    caption="Each with its own 95% interval. They are not paired."
  >
    <div class="toolbar"><ItemPicker v-model="id" label="Figure" :items="byFigure" /></div>
    <ChartView :chart />
    <FlagList :flags />
  </CaptionedFigure>
  <p v-else-if="runs.length > 2" class="muted">
    These runs share no figure. Tick comparisons, or leaderboards that have a circuit in common.
  </p>
</template>
