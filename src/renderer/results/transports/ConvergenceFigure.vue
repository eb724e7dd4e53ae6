<script setup lang="ts">
import type { TransportInfo } from '@shared/transports'
import HalvesFigure from './HalvesFigure.vue'
import TrainingFigure from './TrainingFigure.vue'

defineProps<{ fit: TransportInfo['fit'] }>()
</script>

<template>
  <TrainingFigure v-if="fit?.training" :curve="fit.training.curve" />
  <HalvesFigure v-else-if="fit?.halves" :halves="fit.halves" />
  <p v-else class="muted">
    {{ fit ? 'One sequence has no halves to compare.' : 'The file does not say how well its fit converged.' }}
  </p>
</template>
