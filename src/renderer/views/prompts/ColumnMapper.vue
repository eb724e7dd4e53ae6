<script setup lang="ts">
import type { ColumnRole } from '@shared/prompts'
import type { ImportPreview } from '@shared/window/prompts'

defineProps<{ columns: ImportPreview['columns'] }>()
defineEmits<{ map: [header: string, role: ColumnRole] }>()

const roles: Record<ColumnRole, string> = {
  ignore: 'Not imported',
  clean: 'Clean prompt',
  corrupt: 'Corrupt prompt',
  control: 'Control prompt',
  answers: 'Answers',
  correct_idx: 'Answers, as token ids',
  distractors: 'Distractors',
  incorrect_idx: 'Distractors, as token ids',
  probes: 'Probes',
  template: 'Template',
  positions: 'Labels, by token',
  text_positions: 'Labels, by character',
  label: 'Year, if greater-than',
}
</script>

<template>
  <div class="mapper" role="group" aria-label="Columns">
    <div v-for="{ header, role, sample } in columns" :key="header" :class="{ ignored: role === 'ignore' }">
      <strong class="clipped" :title="header">{{ header || '(no header)' }}</strong>
      <code class="clipped muted" :title="sample">{{ sample || '(empty)' }}</code>
      <select
        :aria-label="`Column ${header}`"
        :value="role"
        @change="$emit('map', header, ($event.target as HTMLSelectElement).value as ColumnRole)"
      >
        <option v-for="(title, choice) in roles" :key="choice" :value="choice">{{ title }}</option>
      </select>
    </div>
  </div>
</template>

<style scoped>
.mapper {
  display: grid;
  flex: none;
  grid-template-columns: repeat(auto-fill, minmax(160px, 1fr));
  gap: 8px;
}

.mapper > div {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 2px;
  padding: 6px 8px 8px;
  border-radius: 4px;
  background: var(--selected);
}

.mapper > .ignored {
  background: var(--panel);
}
</style>
