<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { receiverPattern, type Direction, type Metric, type PatchPlaces, type PatchSites } from '@shared/circuits'
import type { CellPlace } from '@shared/patch-cells'
import { patchingChart } from '../../charts/patching'
import BosSwitch from '../../components/BosSwitch.vue'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import ChartView from '../../components/ChartView.vue'
import ChoiceField from '../../components/ChoiceField.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import NumberField from '../../components/NumberField.vue'
import RunPicker from '../../components/RunPicker.vue'
import { usePalette } from '../../components/scheme'
import ViewFrame from '../../components/ViewFrame.vue'
import AttentionFigures from '../../results/circuits/AttentionFigures.vue'
import AttributionFigures from '../../results/circuits/AttributionFigures.vue'
import CheckFigures from '../../results/circuits/CheckFigures.vue'
import { directionTitles, metricTitles, placeTitles, siteTitles } from '../../results/circuits/names'
import PatchFigures from '../../results/circuits/PatchFigures.vue'
import RunFindings from '../../results/RunFindings.vue'
import { useRuns, useShownRun } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { usePairedSet } from '../prompts/set-choice'
import TaskCheck from '../prompts/TaskCheck.vue'
import CellDetail from './CellDetail.vue'
import { useLiveGrid } from './live-grid'

const session = useSession()
const runs = useRuns()
const palette = usePalette()
const { sets, prompts, set } = usePairedSet()
const { summaries, id, run, error } = useShownRun('patch', 'attribute', 'check', 'attention')
const live = useLiveGrid()

const selected = shallowRef<CellPlace | null>(null)
watch(run, () => (selected.value = null), { flush: 'sync' })
const detail = useTemplateRef('detail')
watch(detail, (shown) => shown?.$el.scrollIntoView({ block: 'nearest' }), { flush: 'post' })

const sites = ref<PatchSites>('heads')
const by = ref<PatchPlaces | 'usual'>('usual')
const places = computed(() => {
  const { all, ...others } = placeTitles
  return { usual: sites.value === 'residual' ? 'As lengths allow' : all, ...others } as Record<typeof by.value, string>
})
const direction = ref<Direction>('clean-to-corrupt')
const metric = ref<Metric>('logit-diff')
const receivers = ref('')
const seed = ref(0)

function patch() {
  const to = sites.value === 'heads' ? receivers.value.split(/[\s,]+/).filter(Boolean) : []
  const odd = to.find((name) => !receiverPattern.test(name))
  if (odd) return (session.error = `A path cannot end at “${odd}”. Write logits, or a head and its input, as a8.h6<v>.`)
  const settings = { sites: sites.value, direction: direction.value, metric: metric.value, seed: seed.value }
  const where = { by: by.value === 'usual' ? undefined : by.value, to: to.length > 0 ? to : undefined }
  return runs.queue({ kind: 'patch', prompts: prompts.value!, ...settings, ...where })
}
const queue = (kind: 'attribute' | 'check') => runs.queue({ kind, prompts: prompts.value!, seed: seed.value })
</script>

<template>
  <ViewFrame title="Patching" question="Which activations carry the answer?">
    <template #aside><RunPicker v-model="id" :runs="summaries" /></template>
    <template #controls>
      <form id="patching" class="toolbar" @submit.prevent="patch">
        <ItemPicker v-model="prompts" label="Paired prompts" :items="sets" class="prompts" />
        <ChoiceField v-model="sites" label="Sites" :choices="siteTitles" />
        <ChoiceField v-model="by" label="Positions" :choices="places" />
        <ChoiceField v-model="direction" label="Direction" :choices="directionTitles" />
        <ChoiceField v-model="metric" label="Metric" :choices="metricTitles" />
        <label class="field grow" title="Path patching: logits, or heads’ inputs such as a8.h6<v> a8.h10<v>">
          <span>Only paths to</span>
          <input
            v-model="receivers"
            :disabled="sites !== 'heads'"
            placeholder="logits, or a8.h6<v>"
            size="8"
            spellcheck="false"
          />
        </label>
        <NumberField v-model="seed" label="Seed" />
      </form>
      <div class="row">
        <TaskCheck v-if="set" :set view="patching" />
        <span class="grow" />
        <BosSwitch />
        <button :disabled="!prompts" title="Margin and accuracy, by template" @click="queue('check')">Check</button>
        <button :disabled="!prompts" title="Direct logit attribution" @click="queue('attribute')">Attribute</button>
        <button class="primary" form="patching" :disabled="!prompts">Patch</button>
      </div>
    </template>

    <CaptionedFigure
      v-if="live"
      :title="live.title"
      caption="Still running: each cell is over the prompts that it has had so far."
    >
      <ChartView :chart="{ ...patchingChart(live.grid, palette), label: 'Recovery so far' }" />
    </CaptionedFigure>
    <ErrorNote v-if="error" :message="error" />
    <template v-else-if="run">
      <RunFindings :run />
      <div v-if="run.kind === 'patch'" class="figures">
        <PatchFigures v-model="selected" :result="run.result" />
        <CellDetail v-if="selected" ref="detail" :run :place="selected" />
      </div>
      <div v-else-if="run.kind === 'attribute'" class="figures">
        <AttributionFigures v-model="selected" :result="run.result">
          <CellDetail v-if="selected" ref="detail" :run :place="selected" />
        </AttributionFigures>
      </div>
      <CheckFigures v-else-if="run.kind === 'check'" :result="run.result" />
      <div v-else class="columns"><AttentionFigures :result="run.result" /></div>
    </template>
    <NoRunYet
      v-else-if="!summaries.length && !live"
      title="Nothing patched yet"
      text="Patching needs rows with a clean and a corrupt prompt of equal length, an answer and a distractor."
      :needs="prompts ? null : 'prompts'"
    >
      <button form="patching">Run the sweep</button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.figures {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 10px 28px;
}

.prompts :deep(select) {
  max-width: 170px;
}
</style>
