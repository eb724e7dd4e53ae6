<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { call } from '../../bridge'
import ErrorNote from '../../components/ErrorNote.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useAnswer } from '../../stores/answer'
import { useRuns } from '../../stores/runs'
import { useSession } from '../../stores/session'
import ReportDocument from './ReportDocument.vue'

/** A large project starts with only its newest runs ticked, so that the preview stays quick. */
const tickedAtFirst = 20

const session = useSession()
const runs = useRuns()
const title = ref(session.project!.name)
const all = computed(() => session.project?.runs.toReversed() ?? [])
const ticks = reactive(new Map<number, boolean>())
const chosen = computed(
  () =>
    new Set(
      all.value.map(({ id }) => id).filter((id, index) => ticks.get(id) ?? index >= all.value.length - tickedAtFirst),
    ),
)
const tickAll = (ticked: boolean) => all.value.forEach(({ id }) => ticks.set(id, ticked))
const { answer: loaded, error } = useAnswer(
  () => [...chosen.value].join(),
  () => Promise.all([...chosen.value].map((id) => runs.load(id))),
)

const exporting = ref(false)
const written = ref<string | null>()
async function exportPdf() {
  exporting.value = true
  written.value = null
  written.value = await session.attempt(() => call('exportReport', { title: title.value, runs: [...chosen.value] }))
  exporting.value = false
}
</script>

<template>
  <ViewFrame title="Report" question="A PDF of stored runs, with vector figures and text that can be selected.">
    <template #controls>
      <form class="toolbar" @submit.prevent="exportPdf">
        <label class="field"><span>Title</span><input v-model="title" size="44" required /></label>
        <button class="primary" :disabled="!chosen.size || exporting">Export PDF…</button>
        <p class="check muted grow clipped" role="status">
          {{ exporting ? 'Exporting…' : written && `Saved ${written}` }}
        </p>
      </form>
    </template>

    <div v-if="all.length" class="panes">
      <section class="choices stack tight" aria-label="Runs in the report">
        <div class="row">
          <h2 class="grow">{{ chosen.size }} of {{ all.length }} runs</h2>
          <button class="link" @click="tickAll(true)">All</button>
          <button class="link" @click="tickAll(false)">None</button>
        </div>
        <label v-for="run in all" :key="run.id">
          <input type="checkbox" :checked="chosen.has(run.id)" @change="ticks.set(run.id, !chosen.has(run.id))" />
          <span class="muted number">{{ run.id }}</span><span>{{ run.title }}</span>
        </label>
      </section>
      <section class="preview" aria-label="Preview" tabindex="0">
        <ErrorNote v-if="error" :message="error" />
        <ReportDocument v-else-if="loaded?.length" class="sheet" :report="{ title, runs: loaded }" />
        <p v-else-if="!chosen.size" class="muted">Tick the runs to report.</p>
      </section>
    </div>
    <NoRunYet v-else title="Nothing to report yet" text="A report is made from stored runs.">
      <button class="primary" @click="session.go('lenses')">Read a prompt in Lenses</button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.panes {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(200px, 290px) minmax(0, 1fr);
  min-height: 0;
  margin: -12px -14px;
}

.choices {
  gap: 8px;
  padding: 12px 14px;
  overflow: auto;
}

label {
  display: grid;
  grid-template-columns: auto minmax(14px, auto) 1fr;
  align-items: baseline;
  gap: 6px;
  overflow-wrap: anywhere;
}

.preview {
  padding: 16px;
  overflow: auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
}

.sheet {
  box-sizing: content-box;
  margin: auto;
  padding: 40px;
  box-shadow: 0 1px 4px #0003;
}
</style>
