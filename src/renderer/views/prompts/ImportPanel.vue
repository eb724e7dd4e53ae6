<script setup lang="ts">
import { computed, onMounted, reactive, ref, useTemplateRef } from 'vue'
import type { ImportOrder, PromptOffer } from '@shared/window/prompts'
import { call } from '../../bridge'
import ErrorNote from '../../components/ErrorNote.vue'
import FlagList from '../../components/FlagList.vue'
import { useAnswer } from '../../stores/answer'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'
import ColumnMapper from './ColumnMapper.vue'
import PromptTable from './PromptTable.vue'

const { offer } = defineProps<{ offer: PromptOffer; busy: boolean }>()
const emit = defineEmits<{ import: [order: ImportOrder]; cancel: [] }>()
const session = useSession()
const name = ref(offer.name)
const reading = reactive(structuredClone(offer.reading))
const nameInput = useTemplateRef('nameInput')
onMounted(() => nameInput.value!.focus())

const question = () => JSON.stringify([reading, session.model?.fingerprint, session.project?.settings.bos])
const { answer: preview, error } = useAnswer(question, async (asked) => {
  const preview = await call('previewPrompts', reading)
  return { ...preview, asked, tokens: await call('inspectPrompts', { rows: preview.rows, exact: reading.exact }) }
})
const ready = computed(() => (preview.value?.asked === question() && !preview.value.fault ? preview.value : null))
const bad = computed(() => (ready.value ? ready.value.counts.unreadable + ready.value.counts.unusable : 0))

const faultLines = computed(() => {
  const { faults = [] } = ready.value ?? {}
  const more = bad.value - new Set(faults.map(({ row }) => row)).size
  const lines = faults.map(({ row, message }) => `Row ${row}: ${message}`)
  return [...lines, ...(more > 0 ? [`… and ${counted(more, 'more row')}.`] : [])].join('\n')
})
const take = (badRows: ImportOrder['badRows']) => emit('import', { reading, name: name.value, badRows })
</script>

<template>
  <section class="stack" aria-label="Import" @keydown.esc="emit('cancel')">
    <h2 class="clipped" :title="offer.path">{{ offer.replaces ? 'Import again' : 'Import' }}: {{ offer.path }}</h2>
    <form class="toolbar" @submit.prevent="take(bad ? 'skip' : 'refuse')">
      <label class="field"><span>Name</span><input ref="nameInput" v-model="name" size="24" required /></label>
      <label class="check" title="Give no answer a leading space, and leave trailing spaces where they are">
        <input v-model="reading.exact" type="checkbox" />Spaces as written
      </label>
      <label class="check" title="A row’s label is the year YY, and its answers are the later years">
        <input
          type="checkbox"
          :checked="reading.years ?? preview?.years"
          @change="reading.years = ($event.target as HTMLInputElement).checked"
        />Greater-than file
      </label>
      <span class="grow" />
      <button type="button" @click="emit('cancel')">Cancel</button>
      <button
        v-if="ready?.counts.unusable"
        type="button"
        :title="`Keep the rows that this model cannot use${ready.counts.unreadable ? '. Those that cannot be read are left out' : ''}`"
        :disabled="busy"
        @click="take('keep')"
      >
        Import and mend here
      </button>
      <button class="primary" :disabled="busy || !ready?.counts.good">
        {{ bad ? `Import without ${counted(bad, 'bad row')}` : 'Import' }}
      </button>
    </form>

    <ErrorNote v-if="error" :message="error" />
    <ColumnMapper v-if="preview" :columns="preview.columns" @map="(header, role) => (reading.columns[header] = role)" />
    <template v-if="ready">
      <p role="status" aria-label="Preview">
        <strong>{{ counted(ready.counts.good, 'good row') }}.</strong>
        {{ counted(ready.spacedAnswers, 'answer') }} got a leading space.
        <template v-if="ready.droppedProbes">
          Runs leave out {{ counted(ready.droppedProbes, 'probe') }} with no single-token spelling.
        </template>
        <template v-if="offer.replaces">It replaces the earlier set; stored runs keep their prompts.</template>
      </p>
      <ErrorNote v-if="bad" :title="counted(bad, 'bad row')" :message="faultLines" />
      <FlagList :flags="ready.notes.map((message) => ({ code: 'note', message }))" />
      <PromptTable v-if="ready.tokens.length" :rows="ready.tokens" />
    </template>
    <ErrorNote v-else-if="preview?.fault && preview.asked === question()" :message="preview.fault" />
    <p v-else-if="!error" class="muted" role="status">Reading the file…</p>
  </section>
</template>
