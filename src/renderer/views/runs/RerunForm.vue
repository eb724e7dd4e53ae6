<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { adjustable, type Changes } from '@shared/request-settings'
import type { Run } from '@shared/runs'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import { fieldTitle, shortName } from '../../text/names'

const { run } = defineProps<{ run: Run }>()
const session = useSession()
const settings = adjustable(run.kind)
const stored = run.request as unknown as Changes
const values = reactive<Changes>(Object.fromEntries(settings.map(({ name }) => [name, stored[name] ?? ''])))
const takesPrompts = 'prompts' in run.request || 'input' in run.request
const prompts = ref<string>()
const onPresentModel = ref(false)
const otherModel = computed(() => (session.model?.fingerprint === run.fingerprint ? null : session.model))

function start() {
  const changes = Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== (stored[name] ?? '')))
  const order = { run: run.id, changes, onPresentModel: onPresentModel.value, prompts: prompts.value }
  return session.attempt(() => call('rerun', order))
}
</script>

<template>
  <form class="stack tight" aria-label="Run again" @submit.prevent="start">
    <h3>Run again, with changes</h3>
    <div class="toolbar">
      <label v-if="takesPrompts" class="field">
        <span>Prompts</span>
        <select v-model="prompts">
          <option :value="undefined">The same</option>
          <option v-for="{ id, name } in session.project?.promptSets" :key="id" :value="id">{{ name }}</option>
        </select>
      </label>
      <template v-for="setting in settings" :key="setting.name">
        <label v-if="setting.type === 'boolean'" class="check">
          <input v-model="values[setting.name]" type="checkbox" />{{ fieldTitle(setting.name) }}
        </label>
        <label v-else class="field" :class="{ wide: setting.type === 'text' }">
          <span>{{ fieldTitle(setting.name) }}</span>
          <select
            v-if="setting.type === 'choice'"
            v-model="values[setting.name]"
            :aria-label="fieldTitle(setting.name)"
          >
            <option v-for="choice in setting.choices" :key="choice">{{ choice }}</option>
          </select>
          <textarea v-else-if="setting.type === 'text'" v-model="values[setting.name] as string" rows="1" />
          <input v-else v-model.number="values[setting.name]" type="number" step="any" />
        </label>
      </template>
      <label v-if="otherModel" class="check">
        <input v-model="onPresentModel" type="checkbox" />On {{ shortName(otherModel.source) }}, as it is now
      </label>
      <button class="primary">Run again</button>
    </div>
  </form>
</template>

<style scoped>
.wide {
  flex-basis: 100%;
}
</style>
