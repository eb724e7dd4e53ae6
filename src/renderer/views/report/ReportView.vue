<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue'
import { arrange, papers, type ReportPlan } from '@shared/report'
import { call } from '../../bridge'
import ErrorNote from '../../components/ErrorNote.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useAnswer } from '../../stores/answer'
import { useSession } from '../../stores/session'
import ReportDocument from './ReportDocument.vue'
import ReportParts from './ReportParts.vue'

/** So that the preview stays quick in a large project. */
const mostPreviewed = 20
const typingPause = 250

const session = useSession()
const plan = reactive<ReportPlan>(structuredClone(session.project!.settings.report))
const runs = computed(() => session.project?.runs ?? [])
const parts = computed({ get: () => arrange(plan, runs.value), set: (parts) => (plan.parts = parts) })
const count = computed(
  () => parts.value.filter((part) => typeof part !== 'number' || !plan.leftOut.includes(part)).length,
)
watch(plan, () => session.attempt(() => call('planReport', plan)))

const settled = ref(0)
watch(
  [plan, () => runs.value.map(({ id, note }) => id + note).join(), () => session.project?.name],
  (_now, _before, onNext) => {
    const timer = setTimeout(() => settled.value++, typingPause)
    onNext(() => clearTimeout(timer))
  },
)
const { answer: report, error } = useAnswer(settled, () => call('previewReport', mostPreviewed))

const exporting = ref(false)
const written = ref<string | null>()
async function exportPdf() {
  ;[exporting.value, written.value] = [true, null]
  written.value = await session.attempt(() => call('exportReport'))
  exporting.value = false
}
</script>

<template>
  <ViewFrame title="Report" question="A PDF of runs and notes, with its methods and the commands that reproduce it.">
    <template #controls>
      <form class="toolbar" @submit.prevent="exportPdf">
        <label class="field">
          <span>Title</span><input v-model="plan.title" size="44" :placeholder="session.project?.name" />
        </label>
        <SegmentedChoice v-model="plan.paper" label="Paper" :choices="papers" />
        <button class="primary" :disabled="!count || exporting">Export PDF…</button>
        <p class="check muted grow clipped" role="status">
          {{ exporting ? 'Exporting…' : written && `Saved ${written}` }}
        </p>
      </form>
    </template>

    <div v-if="parts.length" class="panes">
      <ReportParts v-model:parts="parts" v-model:left-out="plan.leftOut" :runs />
      <section class="preview" aria-label="Preview" tabindex="0">
        <p v-if="count > mostPreviewed" class="caption">
          This preview has the first {{ mostPreviewed }} of {{ count }} parts. The PDF has them all.
        </p>
        <ErrorNote v-if="error" :message="error" />
        <ReportDocument v-else-if="report?.parts.length" class="sheet" :report />
        <p v-else-if="!count" class="muted">Tick the runs to report.</p>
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
  grid-template: minmax(0, 1fr) / minmax(200px, 300px) minmax(0, 1fr);
  min-height: 0;
  margin: -12px -14px;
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
