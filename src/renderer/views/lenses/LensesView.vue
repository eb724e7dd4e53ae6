<script setup lang="ts">
import { computed, ref } from 'vue'
import { lensOrderSchema } from '@shared/window/lenses'
import { call } from '../../bridge'
import EmptyState from '../../components/EmptyState.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import FlagList from '../../components/FlagList.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import ScaleLegend from '../../results/lenses/grid/ScaleLegend.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useLens } from '../../stores/lens'
import { useMaterials } from '../../stores/materials'
import { onRunOpened } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { deviceTitles } from '../../text/names'
import { visibleToken } from '../../text/tokens'
import { useLensDisplay } from './display'
import LensControls from './LensControls.vue'
import LensReadout from './LensReadout.vue'
import { useLiveLens } from './live-lens'

const session = useSession()
const lens = useLens()
const { transports } = useMaterials()

const context = () => [session.model?.fingerprint, session.project?.settings.bos, session.project?.settings.device]
const { result: live, error, reading, retry } = useLiveLens(() => lens.form, context)
const result = computed(() => lens.stored?.result ?? live.value)

const { choices, colouring, scale, pairs, difference, lanes } = useLensDisplay(result)

onRunOpened('lens', (run) => {
  const transports = run.result.lanes.flatMap(({ transport, family }) => (transport && !family ? transport.hash : []))
  lens.edit(lensOrderSchema.parse({ ...run.request, transports }))
  lens.stored = run
})

function pin(probe: string | number, text: string) {
  lens.edit({ track: [...new Set([...lens.form.track, probe])] })
  colouring.value = `Rank of ${visibleToken(text)}`
}
const unpin = (probe: string | number) => lens.edit({ track: lens.form.track.filter((other) => other !== probe) })
/** Words that are not one token have no curve to unpin them from. */
const untracked = computed(() =>
  reading.value ? [] : lens.form.track.filter((probe) => result.value && !result.value.tracks.includes(probe)),
)

const kept = ref<{ id: number; of: string } | null>(null)
const asked = computed(() => JSON.stringify([lens.form, context()]))
const keptId = computed(() => lens.stored?.id ?? (kept.value?.of === asked.value ? kept.value.id : null))
const keep = () =>
  session.attempt(async () => (kept.value = { of: asked.value, id: await call('storeLens', lens.form) }))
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
      <LensControls @pin="pin($event, $event)">
        <template v-if="scale">
          <label class="field">
            <span>Colour by</span>
            <select v-model="colouring">
              <option v-for="({ name }, index) in choices" :key="index">{{ name }}</option>
            </select>
          </label>
          <label v-if="pairs.length" class="field">
            <span>Difference</span>
            <select v-model="difference">
              <option value="">None</option>
              <option v-for="{ name } in pairs" :key="name">{{ name }}</option>
            </select>
          </label>
          <span class="grow" />
          <ScaleLegend :scale />
          <ScaleLegend v-if="difference" :scale="scale.difference" />
        </template>
      </LensControls>
    </template>

    <template v-if="result && scale">
      <LensReadout :result :lanes :scale @pin="pin($event.id, $event.text)" @unpin="unpin" />
      <RunFindings v-if="lens.stored" class="findings" :run="lens.stored" />
      <section v-else class="findings stack tight" aria-label="Findings">
        <p>
          {{ result.sentence }} <span class="muted">Read on {{ deviceTitles[result.device] }}.</span>
          <button v-for="probe in untracked" :key="probe" class="link untrack" @click="unpin(probe)">
            Unpin “{{ probe }}”
          </button>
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

select {
  max-width: 150px;
}

.untrack {
  margin-left: 8px;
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
