<script setup lang="ts">
import { computed } from 'vue'
import type { RecoverResult } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import DifferenceNote from './DifferenceNote.vue'
import RecoveryTables from './RecoveryTables.vue'
import TemplateTable from './TemplateTable.vue'
import TradeOffFigures from './TradeOffFigures.vue'

const { result } = defineProps<{ result: RecoverResult }>()
/** As many as a page has room for, side by side. */
const leaders = computed(() => result.circuits.filter(({ role }) => role === 'listed').slice(0, 6))
</script>

<template>
  <RecoveryTables
    :title="`Circuits under ${result.ablation} ablation, ranked by gap`"
    :circuits="result.circuits"
    :full-logit-diff="result.fullLogitDiff"
  />
  <TradeOffFigures :circuits="result.circuits" />
  <TemplateTable v-if="result.templates.length > 1" :templates="result.templates" :circuits="leaders" />
  <CaptionedFigure
    v-if="result.differences.length"
    title="The first listed circuit against the next"
    caption="Both are resampled together, so each interval is paired."
  >
    <DifferenceNote
      v-for="difference in result.differences.slice(0, leaders.length - 1)"
      :key="difference.second"
      :difference
    />
  </CaptionedFigure>
</template>
