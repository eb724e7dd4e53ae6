<script setup lang="ts">
import { computed } from 'vue'
import type { Report } from '@shared/calls'
import type { Run } from '@shared/runs'
import { providePaper } from '../../components/scheme'
import SettingList from '../../components/SettingList.vue'
import { displayOf } from '../../results/kinds'
import RunFindings from '../../results/RunFindings.vue'
import { counted } from '../../text/numbers'
import { modelSettings } from '../../text/settings'
import './document.css'

const { report } = defineProps<{ report: Report }>()
providePaper()
const Figures = ({ run }: { run: Run }) => displayOf(run.kind)?.figures(run)
Figures.props = ['run']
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
      <Figures :run />
    </section>
  </article>
</template>
