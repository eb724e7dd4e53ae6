<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { componentName } from '@shared/circuits'
import { cellNodes, type CellPlace } from '@shared/patch-cells'
import type { Run } from '@shared/runs'
import { call } from '../../bridge'
import { siteName } from '../../charts/patching'
import ErrorNote from '../../components/ErrorNote.vue'
import AttentionFigures from '../../results/circuits/AttentionFigures.vue'
import { useAnswer } from '../../stores/answer'
import { useDraft } from '../../stores/draft'
import { useSession } from '../../stores/session'
import { decimal, estimate, interval } from '../../text/numbers'
import SpreadPlot from './SpreadPlot.vue'

const { run, place } = defineProps<{ run: Run<'patch' | 'attribute'>; place: CellPlace }>()
const session = useSession()
const draft = useDraft()

const cell = computed(() => {
  const { layer, column } = place
  if (run.kind === 'attribute') {
    const { heads, mlp } = run.result.layers[layer]!
    const head = column < heads.length ? column : null
    const name = componentName({ layer, part: head ?? 'mlp' })
    return { name, head, figure: `${estimate(heads[column] ?? mlp)} logits`, spread: null, nodes: [`${name}@end`] }
  }
  const { result } = run
  return {
    name: siteName(result, place),
    head: result.columnSites[column]!.head,
    figure: `Recovery ${decimal(result.recovery[layer]![column]!, 3)} ${interval(result.intervals[layer]![column]!, 3)}`,
    spread: result.spreads[layer]![column],
    nodes: cellNodes(result, place, result.model.heads),
  }
})

const row = ref(0)
watch(
  () => run.id,
  () => (row.value = run.request.prompts.rows[0]!.row),
  { immediate: true },
)
const question = computed(() => ({
  run: run.id,
  layer: place.layer,
  head: cell.value.head,
  row: row.value || undefined,
}))
const { answer: attention, error } = useAnswer(
  () => JSON.stringify(question.value),
  () => (cell.value.head === null ? null : call('readAttention', { ...question.value, head: cell.value.head })),
)
</script>

<template>
  <section class="detail stack tight" :class="{ tall: cell.head !== null }" aria-label="Selected cell">
    <div class="toolbar">
      <p class="check">
        <strong
          ><code>{{ cell.name }}</code></strong
        >{{ cell.figure }}
      </p>
      <span class="grow" />
      <template v-if="cell.nodes.length">
        <button class="link check" @click="session.go('circuits')">Edit {{ draft.circuit.name }}</button>
        <button v-if="draft.has(cell.nodes)" @click="draft.remove(cell.nodes)">Remove from circuit</button>
        <button
          v-else
          :disabled="Boolean(draft.circuit.edges)"
          :title="draft.circuit.edges ? 'The editor holds an edge circuit' : cell.nodes.join(' ')"
          @click="draft.add(cell.nodes)"
        >
          Add to circuit
        </button>
      </template>
    </div>
    <div class="row">
      <template v-if="cell.spread">
        <span class="muted">Single prompts</span>
        <SpreadPlot :spread="cell.spread" />
        <span class="muted">least on</span>
        <button class="link" @click="row = cell.spread.leastRow">row {{ cell.spread.leastRow }}</button>
        <span class="muted">and most on</span>
        <button class="link" @click="row = cell.spread.mostRow">row {{ cell.spread.mostRow }}</button>
      </template>
      <span class="grow" />
      <label v-if="cell.head !== null" class="check">Row<input v-model.number="row" type="number" min="1" /></label>
    </div>
    <ErrorNote v-if="error" :message="error" />
    <div v-else-if="attention" class="columns"><AttentionFigures :result="attention" /></div>
  </section>
</template>

<style scoped>
.detail {
  grid-column: 1 / -1;
  padding-top: 8px;
  border-top: 1px solid var(--edge);
}

/* Room for the patterns before they arrive, so that scrolling to the cell shows them. */
.tall {
  min-height: 440px;
}
</style>
