<script setup lang="ts">
import { computed } from 'vue'
import type { Report } from '@shared/calls'
import { providePaper } from '../../components/scheme'
import SettingList from '../../components/SettingList.vue'
import CompareFigures from '../../results/CompareFigures.vue'
import HalvesFigure from '../../results/HalvesFigure.vue'
import LensFigures from '../../results/lens/LensFigures.vue'
import PatchFigures from '../../results/PatchFigures.vue'
import RecoveryFigures from '../../results/RecoveryFigures.vue'
import RunFindings from '../../results/RunFindings.vue'
import { counted } from '../../text/numbers'
import { modelSettings } from '../../text/settings'
import './document.css'

const { report } = defineProps<{ report: Report }>()
providePaper()
const models = computed(() => new Map(report.runs.map(({ result }) => [result.model.fingerprint, result.model])))
const today = new Date().toLocaleDateString([], { dateStyle: 'long' })
</script>

<template>
  <article class="document">
    <header class="stack">
      <div>
        <h1>{{ report.title }}</h1>
        <p class="muted">A Lensbench report of {{ counted(report.runs.length, 'run') }}, {{ today }}</p>
      </div>
      <div v-for="[fingerprint, model] in models" :key="fingerprint" class="stack tight">
        <strong>Model: {{ model.source }}</strong>
        <SettingList :settings="modelSettings(model, true)" />
      </div>
      <ol class="contents">
        <li v-for="run in report.runs" :key="run.id">{{ run.title }}</li>
      </ol>
    </header>

    <section v-for="(run, index) in report.runs" :key="run.id">
      <div class="opening stack tight">
        <h2>{{ index + 1 }}. {{ run.title }}</h2>
        <RunFindings :run />
      </div>
      <LensFigures v-if="run.kind === 'lens'" :result="run.result" />
      <HalvesFigure v-else-if="run.kind === 'fit'" :transport="run.result.transport" />
      <CompareFigures v-else-if="run.kind === 'compare'" :result="run.result" />
      <PatchFigures v-else-if="run.kind === 'patch'" :result="run.result" />
      <RecoveryFigures v-else :result="run.result" />
    </section>
  </article>
</template>
