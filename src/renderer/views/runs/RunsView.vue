<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { call } from '../../bridge'
import ChoiceField from '../../components/ChoiceField.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import NoRunYet from '../../components/NoRunYet.vue'
import PageTurner from '../../components/PageTurner.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useAnswer } from '../../stores/answer'
import { useRuns } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'
import AcrossRuns from './AcrossRuns.vue'
import { useRunFilter } from './run-filter'
import RunDetail from './RunDetail.vue'
import RunPair from './RunPair.vue'
import RunTable from './RunTable.vue'

const pageSize = 50
const session = useSession()
const runs = useRuns()
const inBin = ref(false)
const { answer: binned } = useAnswer(
  () => inBin.value && session.project,
  (wanted) => (wanted ? call('listDeletedRuns') : null),
)
const all = computed(() => (inBin.value ? binned.value : session.project?.runs) ?? [])
const { filter, choices, found } = useRunFilter(all)
const start = ref(0)
watch([filter, inBin, () => found.value.length <= start.value], () => (start.value = 0))

const ticked = ref<number[]>([])
const chosen = computed(() => found.value.filter(({ id }) => ticked.value.includes(id)).toReversed())
const ids = computed(() => chosen.value.map(({ id }) => id))
const { answer: loaded, error } = useAnswer(
  () => ids.value.join(),
  () => Promise.all(ids.value.map((id) => runs.load(id))),
)

const justDeleted = ref<number[]>([])
const remove = () =>
  session.attempt(async () => {
    const doomed = ids.value
    await call('deleteRuns', doomed)
    justDeleted.value = doomed
  })
const restore = (which: number[]) =>
  session.attempt(async () => {
    await call('restoreRuns', which)
    justDeleted.value = []
  })
</script>

<template>
  <ViewFrame title="Runs" question="Tick one run for its details, two to see what differs, or more for one figure.">
    <template #aside><PageTurner v-model="start" :total="found.length" :size="pageSize" /></template>
    <template #controls>
      <div class="toolbar">
        <label class="field"><span>Search</span><input v-model="filter.words" type="search" size="28" /></label>
        <ChoiceField v-model="filter.kind" label="Kind" :choices="choices.kinds" />
        <ChoiceField v-model="filter.model" label="Model" :choices="choices.models" />
        <ChoiceField v-model="filter.tag" label="Tag" :choices="choices.tags" />
        <label class="check"><input v-model="inBin" type="checkbox" />Deleted</label>
        <span class="grow" />
        <p v-if="justDeleted.length" class="check" role="status">
          Deleted {{ counted(justDeleted.length, 'run') }}.
          <button class="link" @click="restore(justDeleted)">Undo</button>
        </p>
        <button v-if="inBin" :disabled="!ids.length" @click="restore(ids)">Restore</button>
        <button v-else :disabled="!ids.length" @click="remove">Delete</button>
      </div>
    </template>

    <div v-if="found.length" class="panes" :class="{ split: ids.length }">
      <div><RunTable v-model="ticked" :runs="found.slice(start, start + pageSize)" :brief="ids.length > 0" /></div>
      <section v-if="ids.length" class="stack chosen" aria-label="Chosen runs" tabindex="0">
        <ErrorNote v-if="error" :message="error" />
        <RunDetail
          v-else-if="loaded?.length === 1 && chosen.length === 1"
          :key="loaded[0]!.id"
          :run="loaded[0]!"
          :summary="chosen[0]!"
        />
        <template v-else-if="loaded && loaded.length > 1">
          <AcrossRuns :runs="loaded" />
          <RunPair v-if="loaded.length === 2" :runs="loaded" />
        </template>
      </section>
    </div>
    <p v-else-if="all.length || inBin" class="muted">No run matches.</p>
    <NoRunYet
      v-else
      title="No runs yet"
      text="Fits, comparisons, sweeps, leaderboards and the readouts that you keep are stored here."
    >
      <button class="primary" @click="session.go('lenses')">Read a prompt in Lenses</button>
    </NoRunYet>
  </ViewFrame>
</template>

<style scoped>
.panes {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
  margin: -12px -14px;
}

.panes.split {
  grid-template-columns: 300px minmax(0, 1fr);
}

.panes > * {
  padding: 12px 14px;
  overflow: auto;
}

.chosen {
  border-left: 1px solid var(--line);
}
</style>
