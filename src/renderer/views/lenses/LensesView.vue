<script setup lang="ts">
import { computed, ref } from 'vue'
import { call } from '../../bridge'
import { lensScale } from '../../charts/lens'
import EmptyState from '../../components/EmptyState.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import FlagList from '../../components/FlagList.vue'
import { usePalette } from '../../components/scheme'
import ViewFrame from '../../components/ViewFrame.vue'
import ScaleLegend from '../../results/lenses/grid/ScaleLegend.vue'
import RunFindings from '../../results/RunFindings.vue'
import { noTransport, useLens } from '../../stores/lens'
import { useMaterials } from '../../stores/materials'
import { onRunOpened } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { deviceTitles } from '../../text/names'
import LensControls from './LensControls.vue'
import LensReadout from './LensReadout.vue'
import { useLiveLens } from './live-lens'

const session = useSession()
const lens = useLens()
const palette = usePalette()
const { transports } = useMaterials()

const order = computed(() => ({
  kind: 'lens' as const,
  ...lens.form,
  transports: lens.transport ? [lens.transport.id] : [],
}))
const context = () => [session.model?.fingerprint, session.project?.settings.bos, session.project?.settings.device]
const { result: live, error, reading, retry } = useLiveLens(() => order.value, context)
const result = computed(() => lens.stored?.result ?? live.value)

onRunOpened('lens', (run) => {
  const { prompt, track, seed } = run.request
  lens.edit({ prompt, track: track.map(String), seed }, run.result.lanes[1]?.transport?.hash ?? noTransport)
  lens.stored = run
})

const wanted = ref<string | null>()
const colouring = computed({
  get: () =>
    wanted.value === null
      ? null
      : (lens.form.track.find((probe) => probe === wanted.value) ?? lens.form.track[0] ?? null),
  set: (probe) => (wanted.value = probe),
})
const scale = computed(() => result.value && lensScale(result.value, colouring.value, palette.value))

const kept = ref<{ id: number; of: string } | null>(null)
const asked = computed(() => JSON.stringify([order.value, context()]))
const keptId = computed(() => lens.stored?.id ?? (kept.value?.of === asked.value ? kept.value.id : null))
const keep = () =>
  session.attempt(async () => (kept.value = { of: asked.value, id: await call('storeLens', order.value) }))
const type = (event: Event) => lens.edit({ prompt: (event.target as HTMLTextAreaElement).value })
</script>

<template>
  <ViewFrame title="Lenses" :busy="reading">
    <template #aside>
      <textarea :value="lens.form.prompt" class="grow" aria-label="Prompt" placeholder="Type a prompt" @input="type" />
      <button v-if="!transports.length" class="link" @click="session.go('transports')">
        Fit a transport for more lanes
      </button>
      <button
        class="keep"
        :disabled="!result || keptId !== null"
        title="Store this readout for the report"
        @click="keep"
      >
        {{ keptId === null ? 'Keep as a run' : `Kept as run ${keptId}` }}
      </button>
    </template>
    <template #controls>
      <LensControls v-model="colouring"><ScaleLegend v-if="scale" :scale /></LensControls>
    </template>

    <template v-if="result && scale">
      <LensReadout :result :scale :awaited="lens.stored ? undefined : lens.transport" />
      <RunFindings v-if="lens.stored" class="findings" :run="lens.stored" />
      <section v-else class="findings stack tight" aria-label="Findings">
        <p>
          {{ result.sentence }} <span class="muted">Read on {{ deviceTitles[result.device] }}.</span>
        </p>
        <FlagList :flags="result.flags" />
      </section>
    </template>
    <template v-else-if="error">
      <ErrorNote :message="error" />
      <p><button @click="retry">Try again</button></p>
    </template>
    <EmptyState v-else-if="lens.form.prompt" title="Reading…" text="The first readout waits for the model’s weights." />
    <EmptyState
      v-else
      title="Type a prompt"
      text="Every layer’s state is read through the model’s own final norm and head, as you type."
    >
      <button @click="lens.edit({ prompt: 'The Eiffel Tower is in the city of', track: ['Paris'] })">
        Try an example
      </button>
    </EmptyState>
  </ViewFrame>
</template>

<style scoped>
textarea {
  max-height: 84px;
  font: 14px/18px var(--mono);
  field-sizing: content;
  resize: none;
}

.keep {
  min-width: 108px;
}

.findings {
  margin-block: -8px -4px;
  padding-top: 6px;
  border-top: 1px solid var(--line);
  font-size: 11.5px;
}
</style>
