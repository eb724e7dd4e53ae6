<script setup lang="ts">
import { computed } from 'vue'
import type { Run } from '@shared/runs'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import { shortName } from '../../text/names'

const { run } = defineProps<{ run: Run<'compare'> }>()
const session = useSession()

/** Each other model that the project has transports for, with its newest of each kind that the run used. */
const targets = computed(() => {
  const used = run.result.lanes.flatMap((lane) => ('transport' in lane ? lane.transport : []))
  // One that names no model was opened for the project's own.
  const others = session
    .project!.transports.filter(({ id }) => !used.some(({ hash }) => hash === id))
    .map((transport) => ({ ...transport, model: transport.model ?? session.model! }))
    .filter(({ model }) => model.fingerprint !== run.fingerprint)
  const kinds = [...new Set(used.map(({ kind }) => kind))]
  return [...Map.groupBy(others, ({ model }) => model.fingerprint).values()]
    .map((own) => kinds.flatMap((kind) => own.find((transport) => transport.kind === kind) ?? []))
    .filter((chosen) => chosen.length > 0)
})

const queue = (transports: { id: string }[]) =>
  session.attempt(() => call('queueComparisonAgain', { run: run.id, transports: transports.map(({ id }) => id) }))
</script>

<template>
  <p class="toolbar">
    <button
      v-for="chosen in targets"
      :key="chosen[0]!.id"
      :title="`With ${chosen.map(({ name }) => name).join(' and ')}`"
      @click="queue(chosen)"
    >
      Run again on {{ shortName(chosen[0]!.model.source) }}
    </button>
    <span v-if="!targets.length" class="caption"
      >To run this protocol on another model, first fit or open a transport for that model.</span
    >
  </p>
</template>
