<script setup lang="ts">
import { computed } from 'vue'
import type { FitPartial } from '@shared/results'
import HalvesFigure from '../../results/transports/HalvesFigure.vue'
import TrainingFigure from '../../results/transports/TrainingFigure.vue'
import { useSession } from '../../stores/session'

const session = useSession()
const job = computed(() => session.jobs.find(({ state }) => state === 'running'))
// As text, so that the charts are drawn again only when the figures change, not at every step of progress.
const figures = computed(() => JSON.stringify((job.value?.progress?.partial as FitPartial | undefined)?.fit ?? null))
const fit = computed((): FitPartial['fit'] | null => JSON.parse(figures.value))
</script>

<template>
  <section v-if="job && fit" class="stack tight" aria-label="Fit in progress">
    <h2>{{ job.title }} <span class="badge">so far</span></h2>
    <HalvesFigure v-if="'halves' in fit" :halves="fit.halves" />
    <TrainingFigure v-else :curve="fit.curve" />
  </section>
</template>
