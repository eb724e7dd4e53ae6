<script setup lang="ts">
import type { RunSummary } from '@shared/runs'
import { useRuns } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { deviceTitles, shortName } from '../../text/names'
import { duration, moment } from '../../text/numbers'

defineProps<{ runs: RunSummary[]; brief: boolean }>()
const ticked = defineModel<number[]>({ required: true })
const session = useSession()
const { open } = useRuns()
const modelChanged = ({ model, fingerprint }: RunSummary) =>
  model === session.model?.source && fingerprint !== session.model.fingerprint
</script>

<template>
  <table aria-label="Runs">
    <thead>
      <tr>
        <th>Run</th>
        <th>Result</th>
        <template v-if="!brief">
          <th>Model</th>
          <th>Device</th>
          <th>Started</th>
          <th class="number">Took</th>
        </template>
      </tr>
    </thead>
    <tbody>
      <tr v-for="run in runs" :key="run.id" :class="{ current: ticked.includes(run.id) }">
        <td>
          <label class="row">
            <input v-model="ticked" type="checkbox" :value="run.id" :aria-label="`Run ${run.id}`" />{{ run.id }}
          </label>
        </td>
        <td class="result">
          <button class="link clipped" :title="run.title" @click="open(run)">{{ run.title }}</button>
          <p class="caption">{{ brief ? shortName(run.model) : run.sentence }}</p>
          <p v-if="run.note && !brief" class="clipped">{{ run.note }}</p>
          <span v-if="modelChanged(run)" class="badge caution">model changed since</span>
          <span v-for="tag in run.tags" :key="tag" class="badge">{{ tag }}</span>
        </td>
        <template v-if="!brief">
          <td :title="run.model">{{ shortName(run.model) }}</td>
          <td>{{ deviceTitles[run.device] }}</td>
          <td class="muted">{{ moment(run.startedAt) }}</td>
          <td class="number">{{ duration(run.seconds) }}</td>
        </template>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
td {
  vertical-align: top;
  white-space: nowrap;
}

.result {
  width: 100%;
  max-width: 0;
  white-space: normal;
}

.result button {
  display: block;
  max-width: 100%;
}

.badge {
  display: inline-block;
  margin-right: 4px;
  outline: 1px solid var(--line);
}
</style>
