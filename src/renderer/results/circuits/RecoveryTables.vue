<script setup lang="ts">
import { computed } from 'vue'
import type { ScoredCircuit } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { isOnPaper } from '../../components/scheme'
import { decimal } from '../../text/numbers'
import { checkColumns, rankingColumns, type Column } from './recovery-columns'
import RecoveryTable from './RecoveryTable.vue'

const { fullLogitDiff } = defineProps<{ title: string; circuits: ScoredCircuit[]; fullLogitDiff: number }>()
/** The names of the open rows. Without it, rows do not open. */
const open = defineModel<string[]>()
// A page is too narrow for every column.
const onPaper = isOnPaper()
const first = onPaper ? rankingColumns : [...rankingColumns, ...checkColumns]
const explained = (columns: Column[]) => columns.map(({ title, meaning }) => `${title}: ${meaning}.`).join(' ')
const caption = computed(
  () =>
    `R: the circuit’s logit difference over the full model’s ${decimal(fullLogitDiff, 3)}; ` +
    `1 reproduces the margin, and above 1 overshoots it. ${explained(first)}`,
)
</script>

<template>
  <CaptionedFigure :title :caption>
    <RecoveryTable v-model="open" :circuits :columns="first" headline />
  </CaptionedFigure>
  <CaptionedFigure v-if="onPaper" title="Other measures" :caption="explained(checkColumns)">
    <RecoveryTable :circuits :columns="checkColumns" />
  </CaptionedFigure>
</template>
