<script setup lang="ts">
import type { Run } from '@shared/runs'
import FlagList from '../components/FlagList.vue'
import SettingList from '../components/SettingList.vue'
import { verdictTitles } from '../text/names'
import { runSettings } from '../text/settings'

defineProps<{ run: Run }>()
</script>

<template>
  <section class="stack tight" aria-label="Findings">
    <p class="sentence">
      <strong v-if="run.kind === 'compare'" class="verdict">{{ verdictTitles[run.result.verdict] }}</strong>
      {{ run.result.sentence }}
    </p>
    <FlagList :flags="run.result.flags" :notes="'notes' in run.result ? run.result.notes : undefined" />
    <SettingList :settings="runSettings(run)" />
  </section>
</template>

<style scoped>
.sentence {
  font-size: 1.04em;
}

.verdict {
  margin-right: 4px;
  padding: 1px 8px;
  border-radius: 3px;
  background: var(--ink);
  color: var(--surface);
  white-space: nowrap;
}
</style>
