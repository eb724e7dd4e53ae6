<script setup lang="ts">
import { computed, ref } from 'vue'
import type { PromptRow } from '@shared/prompts'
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
const byNumber = computed(() => new Map(run.request.prompts.rows.map((row) => [row.row, row])))
const page = computed(() =>
  run.result.rows.slice(start.value, start.value + pageSize).map(({ row, controlRow }, offset) => {
    const prompt = byNumber.value.get(row)!
    const control = controlRow === null ? prompt.control! : byNumber.value.get(controlRow)!.clean
    return { prompt, control, controlRow, ranks: lanes.value.map((lane) => lane.prompts[start.value + offset]!) }
  }),
)

const probeNames = ({ probes = [] }: PromptRow) =>
  probes.map((probe) => (typeof probe === 'string' ? visibleToken(probe) : `id ${probe}`)).join(' ')

function openInLenses(text: string, { probes = [] }: PromptRow) {
  // In a prompt set a trailing space belongs to the next word, but Lenses reads text as typed.
  const prompt = run.request.prompts.exact ? text : text.replace(/ $/, '')
  const fitted = lanes.value.find((lane) => 'transport' in lane)
  lens.edit({ prompt, track: probes.filter((probe) => typeof probe === 'string') }, fitted?.transport.hash)
  session.go('lenses')
}
</script>

<template>
  <section class="stack tight">
    <div class="row">
      <h3>Each prompt</h3>
      <p class="caption grow">
        The probe’s best rank on the prompt / on its control, and the gain in bits. A prompt opens in Lenses.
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
        <tr v-for="{ prompt, control, controlRow, ranks } in page" :key="prompt.row">
          <td class="number muted">{{ prompt.row }}</td>
          <td class="prompt">
            <button class="link clipped" :title="prompt.clean" @click="openInLenses(prompt.clean, prompt)">
              {{ prompt.clean }}
            </button>
          </td>
          <td>
            <button class="link" :title="control" @click="openInLenses(control, prompt)">
              {{ controlRow === null ? 'its own' : `row ${controlRow}` }}
            </button>
          </td>
          <td>
            <code>{{ probeNames(prompt) }}</code>
          </td>
          <template v-for="({ rank, controlRank }, index) in ranks" :key="index">
            <td class="number">{{ whole(rank) }} / {{ whole(controlRank) }}</td>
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
