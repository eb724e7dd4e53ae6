<script setup lang="ts">
import { computed } from 'vue'
import type { LensCell, LensLane, LensResult, RunContext } from '@shared/results'
import LaneName from '../../../components/LaneName.vue'
import TokenText from '../../../components/TokenText.vue'
import { percent, whole } from '../../../text/numbers'
import { cellAt, type Place } from './place'

const { result, lanes, place } = defineProps<{ result: LensResult & RunContext; lanes: LensLane[]; place: Place }>()
const cells = computed(() => lanes.map((lane) => ({ lane, cell: cellAt(lane, place) })))
const isOutput = (lane: LensLane) => lane.kind === 'logit' && place.layer === result.model.layers - 1
const tracked = (cell: LensCell) => cell.tracked.map((token, index) => ({ token, probe: result.probes[index]! }))
</script>

<template>
  <section class="stack tight" aria-label="Selected cell">
    <p class="clipped">
      <strong>Layer {{ place.layer }}, position {{ place.position }}</strong>
      <TokenText class="input" :token="result.tokens[place.position]!" />
      <span class="caption">
        A readout does not say that the model will write a token, that a feature for it exists, or that it drives the
        answer.
      </span>
    </p>
    <div class="columns">
      <div v-for="{ lane, cell } in cells" :key="lane.name" class="lane" role="group" :aria-label="lane.name">
        <p v-if="!cell" class="muted">
          <LaneName :lane /> {{ result.lanes.includes(lane) ? 'has no transport at this layer.' : 'is being read…' }}
        </p>
        <template v-else>
          <ol aria-label="Top tokens">
            <li v-for="token in cell.top" :key="token.id">
              <TokenText class="clipped" :token /><span class="number muted">{{ percent(token.prob) }}</span>
            </li>
          </ol>
          <div class="caption">
            <p>
              <LaneName :lane class="name" /> Under the model’s final readout, this
              {{ lane.kind === 'logit' ? 'state' : 'transported state' }} scores
              <TokenText class="name" :token="cell.top[0]!" /> first.
              {{ isOutput(lane) ? 'This is the output.' : 'Percentages are for display, not calibrated.' }}
            </p>
            <p v-for="{ token, probe } in tracked(cell)" :key="probe" class="name clipped">
              <TokenText :token /> rank <strong>{{ whole(token.rank) }}</strong>
            </p>
          </div>
        </template>
      </div>
    </div>
  </section>
</template>

<style scoped>
.input {
  margin: 0 12px 0 8px;
}

.lane {
  display: flex;
  gap: 12px;
  min-height: 82px;
}

ol {
  flex: 0 0 36%;
  min-width: 0;
  margin: 0;
  padding: 0;
  font-size: 11.5px;
  line-height: 16px;
}

li {
  display: flex;
  justify-content: space-between;
  gap: 6px;
}

.caption {
  min-width: 0;
  font-size: 11px;
}

.name {
  color: var(--ink);
}
</style>
