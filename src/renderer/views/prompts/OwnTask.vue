<script setup lang="ts">
import { computed, reactive, watchEffect } from 'vue'
import type { TaskDefinition } from '@shared/tasks'
import ErrorNote from '../../components/ErrorNote.vue'
import { exampleForm, readForm } from './task-form'

/** Undefined while the form has faults. */
const emit = defineEmits<{ define: [definition: TaskDefinition | undefined] }>()
const form = reactive({ ...exampleForm })
const read = computed(() => readForm(form))
watchEffect(() => emit('define', read.value.definition))

const areas = [
  {
    field: 'templates',
    label: 'Templates',
    hint: 'One a line. {name2} is a second, different word of the list “name”.',
  },
  { field: 'words', label: 'Word lists', hint: 'For forms write “noun (one/many): key/keys”, and {noun.one}.' },
  { field: 'clean', label: 'Clean slots', hint: 'A slot that is named here is also a position label.' },
  { field: 'corrupt', label: 'Corrupt slots', hint: 'What differs in the corrupt prompt.' },
] as const
const lines = { name: 'Name', answers: 'Answers', distractors: 'Distractors', probes: 'Probes, for lenses' } as const
</script>

<template>
  <section class="own" aria-label="Your own task">
    <label v-for="{ field, label, hint } in areas" :key="field" class="field area">
      <span>{{ label }}</span>
      <textarea
        v-model="form[field]"
        :aria-label="label"
        :rows="field === 'templates' || field === 'words' ? 4 : 2"
        spellcheck="false"
      />
      <span class="caption">{{ hint }}</span>
    </label>
    <label v-for="(label, field) in lines" :key="field" class="field">
      <span>{{ label }}</span>
      <input v-model="form[field]" spellcheck="false" />
    </label>
    <ErrorNote v-if="read.faults.length" class="faults" :message="read.faults.join('\n')" />
  </section>
</template>

<style scoped>
.own {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 8px 14px;
  padding: 10px;
  border-radius: 4px;
  background: var(--panel);
}

.area {
  grid-column: span 2;
}

.faults {
  grid-column: 1 / -1;
}

textarea,
input {
  font-family: var(--mono);
  font-size: 13px;
  resize: vertical;
}
</style>
