<script setup lang="ts">
import { computed } from 'vue'
import type { Run } from '@shared/runs'
import SettingList from '../../components/SettingList.vue'
import { displayOf } from '../../results/kinds'
import { noteSentences } from '../../text/notes'
import { commonSettings, modelSettings } from '../../text/settings'
import { limitsOf, methodsOf } from './methods'

const { sections } = defineProps<{ sections: { number: number; run: Run }[] }>()
const runs = computed(() => sections.map(({ run }) => run))
const models = computed(() => new Map(runs.value.map(({ result }) => [result.model.fingerprint, result.model])))
const limits = computed(() => limitsOf(runs.value))

/** Each flag once, with the sections that have it. */
const flags = computed(() => {
  const raised = sections.flatMap(({ number, run: { result } }) =>
    [...result.flags.map(({ message }) => message), ...('notes' in result ? noteSentences(result.notes) : [])].map(
      (message) => ({ number, message }),
    ),
  )
  return [...Map.groupBy(raised, ({ message }) => message)].map(([message, own]) => ({
    message,
    where: own.map(({ number }) => `§${number}`).join(', '),
  }))
})
</script>

<template>
  <section class="prose">
    <h2 class="opening">Methods</h2>
    <p>All arithmetic on the model is float32.</p>
    <p v-for="{ heading, text } in methodsOf(runs)" :key="heading">
      <strong>{{ heading }}.</strong> {{ text }}
    </p>

    <h3>Models and settings</h3>
    <div v-for="[fingerprint, model] in models" :key="fingerprint" class="whole">
      <strong>{{ model.source }}</strong>
      <SettingList :settings="modelSettings(model, true)" />
    </div>
    <div v-for="{ number, run } in sections" :key="number" class="whole">
      <strong>§{{ number }}. {{ run.title }}</strong>
      <SettingList :settings="[...(displayOf(run.kind)?.settings(run) ?? []), ...commonSettings(run)]" />
    </div>

    <h3>Flags</h3>
    <ul v-if="flags.length">
      <li v-for="{ message, where } in flags" :key="message">{{ message }} ({{ where }})</li>
    </ul>
    <p v-else>No run raised one.</p>

    <template v-if="limits.length">
      <h3>What these results do not show</h3>
      <ul>
        <li v-for="limit in limits" :key="limit">{{ limit }}</li>
      </ul>
    </template>
  </section>
</template>
