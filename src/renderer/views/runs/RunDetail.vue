<script setup lang="ts">
import type { Annotation, Run, RunSummary } from '@shared/runs'
import { call } from '../../bridge'
import FlagList from '../../components/FlagList.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useAnswer } from '../../stores/answer'
import { useSession } from '../../stores/session'
import RerunForm from './RerunForm.vue'

const { run, summary } = defineProps<{ run: Run; summary: RunSummary }>()
const session = useSession()
const { answer: trace } = useAnswer(
  () => [session.model?.fingerprint, session.project?.promptSets[0]?.id].join(),
  () => call('traceRun', run.id),
)

// Kept here while they are typed: the summary changes whenever anything in the project does.
const draft = { tags: summary.tags.join(', '), note: summary.note }
const annotate = (annotation: Partial<Annotation>) =>
  session.attempt(() => call('annotateRun', { run: run.id, ...annotation }))
const saveTags = () => annotate({ tags: draft.tags.split(',').flatMap((tag) => tag.trim() || []) })
</script>

<template>
  <div class="row">
    <h2 class="grow">Run {{ run.id }}: {{ run.title }}</h2>
    <button @click="session.attemptSave(() => call('exportRun', run.id))">Save as JSON…</button>
  </div>
  <FlagList :flags="trace?.changed.map((message) => ({ code: 'changed', message })) ?? []" />
  <RunFindings :run />
  <label class="field">
    <span>Tags</span><input v-model="draft.tags" placeholder="Between commas" @change="saveTags" />
  </label>
  <label class="field">
    <span>Note</span><textarea v-model="draft.note" rows="2" @input="annotate({ note: draft.note })" />
  </label>
  <section class="stack tight" aria-label="Command">
    <h3>The command that repeats it</h3>
    <code>{{ trace?.command }}</code>
    <p class="caption">For a POSIX shell, in the project’s folder.</p>
  </section>
  <RerunForm :run />
</template>

<style scoped>
code {
  padding: 6px 9px;
  border-radius: 4px;
  background: var(--panel);
  white-space: pre-wrap;
  user-select: all;
}

textarea {
  resize: vertical;
}
</style>
