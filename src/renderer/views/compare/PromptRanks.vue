<script setup lang="ts">
import { computed, ref } from 'vue'
import type { ComparedRow } from '@shared/results'
import type { Run } from '@shared/runs'
import LaneName from '../../components/LaneName.vue'
import PageTurner from '../../components/PageTurner.vue'
import { useLens } from '../../stores/lens'
import { useSession } from '../../stores/session'
import { decimal, whole } from '../../text/numbers'
import { visibleToken } from '../../text/tokens'

const { run } = defineProps<{ run: Run<'compare'> }>()
const session = useSession()
const lens = useLens()
const pageSize = 25
const start = ref(0)

const lanes = computed(() => run.result.lanes.filter((lane) => 'prompts' in lane))
const page = computed(() =>
  run.result.rows.slice(start.value, start.value + pageSize).map((row, offset) => ({
    row,
    ranks: lanes.value.map((lane) => lane.prompts[start.value + offset]!),
  })),
)
/** Lenses reads with the project's model and BOS, which may have changed since the run. */
const readsAlike = computed(
  () =>
    session.model?.fingerprint === run.fingerprint &&
    (session.project!.settings.bos && session.model.bos !== null) === run.result.bos,
)

function openInLenses(prompt: string, { row }: ComparedRow) {
  const { prompts, random, seed } = run.request
  const transports = lanes.value.flatMap((lane) => ('transport' in lane ? lane.transport.hash : []))
  lens.edit({
    prompt,
    track: prompts.rows.find((own) => own.row === row)!.probes,
    transports,
    random,
    seed,
    generate: 0,
  })
  session.go('lenses')
}
</script>

<template>
  <section class="stack tight">
    <div class="row">
      <h3>Each prompt</h3>
      <p class="caption grow">
        The probes’ rank on the prompt / on its control, and the gain in bits. A prompt opens in Lenses{{
          readsAlike ? '' : ', on the project’s present model and BOS, which are not this run’s'
        }}.
      </p>
      <PageTurner v-model="start" :total="run.result.rows.length" :size="pageSize" />
    </div>
    <table aria-label="Each prompt">
      <thead>
        <tr>
          <th class="number">Row</th>
          <th>Prompt</th>
          <th>Control</th>
          <th>Probes</th>
          <template v-for="lane in lanes" :key="lane.name">
            <th class="number"><LaneName :lane /></th>
            <th class="number">Gain</th>
          </template>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ row, ranks } in page" :key="row.row">
          <td class="number muted">{{ row.row }}</td>
          <td class="prompt">
            <button class="link clipped" :title="row.text" @click="openInLenses(row.text, row)">
              {{ row.text }}
            </button>
          </td>
          <td>
            <button class="link" :title="row.control" @click="openInLenses(row.control, row)">
              {{ row.controlRow === null ? 'its own' : `row ${row.controlRow}` }}
            </button>
          </td>
          <td>
            <code>{{ row.probes.map(visibleToken).join(' ') }}</code>
          </td>
          <template v-for="({ rank, controlRank }, index) in ranks" :key="index">
            <td class="number">{{ whole(Math.round(rank)) }} / {{ whole(Math.round(controlRank)) }}</td>
            <td class="number muted">{{ decimal(Math.log2(controlRank / rank)) }}</td>
          </template>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
.prompt {
  width: 50%;
  max-width: 0;
}

.prompt button {
  display: block;
  max-width: 100%;
}
</style>
