<script setup lang="ts">
import { computed } from 'vue'
import type { Report } from '@shared/report'
import FlagList from '../../components/FlagList.vue'
import { providePaper } from '../../components/scheme'
import { displayOf } from '../../results/kinds'
import { RunFigures } from '../../results/run-figures'
import { shortName } from '../../text/names'
import { counted } from '../../text/numbers'
import './document.css'
import ReportMethods from './ReportMethods.vue'

const { report } = defineProps<{ report: Report }>()
providePaper()
const sections = computed(() =>
  report.parts.flatMap((part, place) => ('run' in part ? { ...part, number: place + 1 } : [])),
)
const models = computed(() => [...new Set(sections.value.map(({ run }) => shortName(run.model)))])
const today = new Date().toLocaleDateString('en-GB', { dateStyle: 'long' })
</script>

<template>
  <article class="document" :class="report.paper">
    <header>
      <h1>{{ report.title }}</h1>
      <p class="muted">
        A Lensbench report of {{ counted(sections.length, 'run')
        }}{{ models.length ? ` on ${models.join(', ')}` : '' }}. {{ today }}.
        <template v-if="report.leftOut"
          >It leaves out {{ counted(report.leftOut, 'other run') }} of its project.</template
        >
      </p>
    </header>

    <section v-if="sections.length" class="prose">
      <h2 class="opening">Summary of findings</h2>
      <p v-for="{ number, run } in sections" :key="number" class="whole">
        <strong>§{{ number }}. {{ run.title }}.</strong>
        {{ run.result.sentence }}
        <em v-if="run.result.flags.length" class="muted">See its {{ counted(run.result.flags.length, 'flag') }}.</em>
      </p>
    </section>

    <section v-for="(part, place) in report.parts" :key="'run' in part ? part.run.id : `note ${place}`">
      <template v-if="'run' in part">
        <div class="opening stack tight">
          <h2>{{ place + 1 }}. {{ part.run.title }}</h2>
          <p>
            <strong v-if="displayOf(part.run.kind)?.verdict"
              >{{ displayOf(part.run.kind)!.verdict!(part.run) }}.</strong
            >
            {{ part.run.result.sentence }}
          </p>
          <p v-if="part.run.note" class="written"><strong>Note.</strong> {{ part.run.note }}</p>
          <FlagList :flags="part.run.result.flags" />
        </div>
        <RunFigures :run="part.run" />
      </template>
      <div v-else class="prose">
        <h2 class="opening">{{ place + 1 }}. {{ part.heading }}</h2>
        <p class="written">{{ part.text }}</p>
      </div>
    </section>

    <template v-if="sections.length">
      <ReportMethods :sections />
      <section class="prose">
        <h2 class="opening">Appendix: commands</h2>
        <p>
          For a POSIX shell, in the project’s folder. Where the project holds an input that no option can name, the
          command is <code>rerun</code>.
        </p>
        <div v-for="{ number, run, command } in sections" :key="number" class="whole">
          <p class="caption">§{{ number }}. {{ run.title }}</p>
          <code class="written">{{ command }}</code>
        </div>
      </section>
    </template>
  </article>
</template>
