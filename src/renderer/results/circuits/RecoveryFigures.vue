<script setup lang="ts">
import { computed } from 'vue'
import type { RecoverResult } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { isOnPaper } from '../../components/scheme'
import { decimal } from '../../text/numbers'
import { checkColumns, rankingColumns, type Column } from './recovery-columns'
import RecoveryTable from './RecoveryTable.vue'

const { result } = defineProps<{ result: RecoverResult }>()
// A page is too narrow for every column.
const onPaper = isOnPaper()
const first = onPaper ? rankingColumns : [...rankingColumns, ...checkColumns]
const explained = (columns: Column[]) => columns.map(({ title, meaning }) => `${title}: ${meaning}.`).join(' ')
const caption = computed(
  () =>
    `R: the circuit’s logit difference over the full model’s ${decimal(result.fullLogitDiff, 3)}; ` +
    `1 reproduces the margin, and above 1 overshoots it. ${explained(first)}`,
)
</script>

<template>
  <CaptionedFigure :title="`Circuits under ${result.ablation} ablation, ranked by gap`" :caption>
    <RecoveryTable :result :columns="first" headline />
  </CaptionedFigure>
  <CaptionedFigure v-if="onPaper" title="Other measures of the same circuits" :caption="explained(checkColumns)">
    <RecoveryTable :result :columns="checkColumns" />
  </CaptionedFigure>
</template>
