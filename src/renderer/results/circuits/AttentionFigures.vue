<script setup lang="ts">
import type { AttentionResult } from '@shared/results'
import { attentionChart } from '../../charts/patching'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import { usePalette } from '../../components/scheme'

defineProps<{ result: AttentionResult }>()
const palette = usePalette()
const sides = ['clean', 'corrupt'] as const
</script>

<template>
  <CaptionedFigure
    v-for="side in sides"
    :key="side"
    :title="`Attention of head ${result.layer}.${result.head} on row ${result.row}, ${side}`"
    caption="Each query’s weights sum to 1. They show where the head reads, not what it does."
  >
    <ChartView :chart="attentionChart(result[side], palette)" />
  </CaptionedFigure>
</template>
