<script setup lang="ts">
import { computed } from 'vue'
import type { Run } from '@shared/runs'
import FlagList from '../components/FlagList.vue'
import SettingList from '../components/SettingList.vue'
import { commonSettings } from '../text/settings'
import { displayOf } from './kinds'

const { run } = defineProps<{ run: Run }>()
const display = computed(() => displayOf(run.kind))
</script>

<template>
  <section class="stack tight" aria-label="Findings">
    <p class="sentence">
      <strong v-if="display?.verdict" class="verdict">{{ display.verdict(run) }}</strong>
      {{ run.result.sentence }}
    </p>
    <FlagList :flags="run.result.flags" :notes="'notes' in run.result ? run.result.notes : undefined" />
    <SettingList :settings="[...(display?.settings(run) ?? []), ...commonSettings(run)]" />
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
